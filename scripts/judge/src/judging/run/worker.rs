//! Takes one case at a time from its input to its verdict.

use std::fs::File;
use std::num::NonZeroU64;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::conversation::{self, Conversation, Participant};
use super::validator::{self, PassVerdict, ValidatorSession};
use super::{Fault, Outcome, Runner, Transcript, Verdict};
use crate::base::{At, Result, Scratch};
use crate::judging::{compare, window};
use crate::process::system::SIGSEGV;
use crate::process::{run_error, CommandLine, Launcher, Limit, Limits, ProcessExit, Usage};
use crate::project::{Case, SizeLimit, ValidatorKind};

/// This many bytes of an output are kept, which is more than a report shows.
const OUTPUT_KEPT: usize = 2000;

pub struct Worker<'a> {
    runner: &'a Runner<'a>,
    is_cancelled: &'a AtomicBool,
    scratch: Scratch,
    launcher: Launcher,
    /// An interactor runs beside the solution, so it needs a launcher of its own.
    interactor_launcher: Option<Launcher>,
}

/// One run of the solution: a fresh process that gets nothing but its input.
struct Pass<'a> {
    number: usize,
    input: &'a Path,
    answer: &'a Path,
    limits: Limits,
}

struct PassResult {
    pass_verdict: PassVerdict,
    ended: ProcessExit,
    output: Option<Vec<u8>>,
    transcript: Option<Transcript>,
}

impl<'a> Worker<'a> {
    pub fn new(runner: &'a Runner, is_cancelled: &'a AtomicBool) -> Result<Worker<'a>> {
        let is_interactive = runner
            .validator
            .is_some_and(|it| it.kind == ValidatorKind::Interactor);
        let hidden = (!runner.allows_backtraces).then_some("RUST_BACKTRACE");
        Ok(Worker {
            runner,
            is_cancelled,
            scratch: Scratch::new(runner.scratch.path())?,
            launcher: Launcher::new(hidden.as_slice())?,
            interactor_launcher: is_interactive.then(|| Launcher::new(&[])).transpose()?,
        })
    }

    pub fn judge(&mut self, case: &Case) -> Result<Outcome> {
        let (judge, mut limits) = (self.runner.judge, self.runner.limits);
        limits.counts_address_space = judge.is_some_and(|judge| judge.limits_address_space);
        let outcome = match judge.and_then(|judge| judge.stack_limit) {
            Some(stack) => self.judge_on_stack(case, limits, stack)?,
            None => self.judge_within(case, limits)?,
        };
        if !(limits.counts_address_space && matches!(outcome.verdict, Ok(Verdict::Crashed(_)))) {
            return Ok(outcome);
        }
        // Running out of address space looks like any crash, so the case is run again without that
        // limit.
        let mut outcome = self.judge_within(case, self.runner.limits)?;
        if !matches!(
            outcome.verdict,
            Ok(Verdict::Crashed(_) | Verdict::Exceeded(Limit::Memory(_) | Limit::Stack(_)))
        ) {
            outcome.verdict = Ok(Verdict::Exceeded(Limit::AddressSpace(limits.memory)));
        }
        Ok(outcome)
    }

    /// A folder for files that are needed until this worker's next case.
    pub fn scratch(&self) -> &Scratch {
        &self.scratch
    }

    /// Runs a program that is not being judged, and returns its stdout.
    pub fn run_helper(
        &mut self,
        command_line: &CommandLine,
        stdin: File,
    ) -> Result<(File, ProcessExit)> {
        let limits = validator::helper_limits(self.runner.limits);
        let stdout = self.scratch.nameless_file()?;
        let ended = self
            .launcher
            .run(command_line, limits, stdin, &stdout, self.is_cancelled)?;
        Ok((stdout, ended))
    }

    /// A stack overflow looks like any bad pointer, so a case that crashes is run again on a larger
    /// stack.
    fn judge_on_stack(&mut self, case: &Case, limits: Limits, limit: SizeLimit) -> Result<Outcome> {
        let stack = NonZeroU64::new(limit.bytes as u64);
        let mut shallow = self.judge_within(case, Limits { stack, ..limits })?;
        if !is_segfault(&shallow) {
            return Ok(shallow);
        }
        let mut deep = self.judge_within(case, limits)?;
        if !is_segfault(&deep) {
            if limit.is_firm {
                shallow.verdict = Ok(Verdict::StackOverflow(limit.bytes));
                return Ok(shallow);
            }
            deep.unconfirmed_stack = Some(limit.bytes);
        }
        Ok(deep)
    }

    fn judge_within(&mut self, case: &Case, limits: Limits) -> Result<Outcome> {
        let start = |validator| ValidatorSession::new(validator, &self.scratch);
        let session = self.runner.validator.map(start).transpose()?;
        let answer = case.answer.as_deref().unwrap_or(Path::new("/dev/null"));
        let (mut number, mut input, mut usage) = (1, case.input.clone(), Usage::default());
        loop {
            let pass = Pass {
                number,
                input: &input,
                answer,
                limits,
            };
            let result = self.run(&pass, session.as_ref())?;
            self.runner.solution.require_started(&result.ended)?;
            usage = usage.max(result.ended.usage);
            let verdict = match result.pass_verdict {
                PassVerdict::Verdict(verdict) => Ok(verdict),
                PassVerdict::Fault(fault) => Err(fault),
                PassVerdict::NextPass(next_input) => {
                    (number, input) = (number + 1, next_input);
                    continue;
                }
            };
            return Ok(Outcome {
                verdict,
                pass: number,
                usage,
                stderr: result.ended.stderr,
                output: result.output,
                transcript: result.transcript,
                unconfirmed_stack: None,
            });
        }
    }

    fn run(&mut self, pass: &Pass, session: Option<&ValidatorSession>) -> Result<PassResult> {
        let command_line = self.runner.solution.command_line();
        if let (Some(session), Some(interactor_launcher)) = (session, &mut self.interactor_launcher)
        {
            let solution = Participant {
                launcher: &mut self.launcher,
                command_line,
                limits: pass.limits,
            };
            let interactor = Participant {
                launcher: interactor_launcher,
                command_line: session.command_line(pass.input, pass.answer),
                limits: validator::helper_limits(pass.limits),
            };
            let conversation = conversation::run(solution, interactor, self.is_cancelled)?;
            return decide(conversation, session, pass);
        }

        let input = File::open(pass.input).at(pass.input)?;
        let (output, limits) = (self.scratch.nameless_file()?, pass.limits);
        let ended = self
            .launcher
            .run(&command_line, limits, input, &output, self.is_cancelled)?;
        let start_of_output = || window::start_of(&output, OUTPUT_KEPT).map_err(run_error);
        let mut judged = None;
        let pass_verdict = match (Verdict::of_failure(&ended), session) {
            (Some(verdict), None) => {
                let printed = output.metadata().map_err(run_error)?.len();
                let expected = pass.answer.metadata().at(pass.answer)?.len();
                PassVerdict::Verdict(verdict.or_endless_output(printed, expected))
            }
            (Some(verdict), Some(_)) => PassVerdict::Verdict(verdict),
            (None, Some(session)) => {
                judged = Some(start_of_output()?);
                let checker = session.command_line(pass.input, pass.answer);
                session.interpret(self.run_helper(&checker, output)?.1, pass.number)?
            }
            (None, None) => match compare::files(pass.answer, &output, self.runner.comparison)? {
                Some(difference) => {
                    judged = Some(start_of_output()?);
                    PassVerdict::Verdict(Verdict::Differs(difference.into()))
                }
                None => PassVerdict::Verdict(Verdict::Accepted),
            },
        };
        Ok(PassResult {
            pass_verdict,
            ended,
            output: judged,
            transcript: None,
        })
    }
}

fn is_segfault(outcome: &Outcome) -> bool {
    matches!(outcome.verdict, Ok(Verdict::Crashed(status)) if status.signal() == Some(SIGSEGV))
}

/// The first mistake in the conversation counts: a solution that crashes on being rejected gets WA,
/// and one that is rejected for having crashed gets RE.
fn decide(
    conversation: Conversation,
    session: &ValidatorSession,
    pass: &Pass,
) -> Result<PassResult> {
    let (was_left_waiting, deadlock) = (conversation.was_left_waiting, conversation.deadlock);
    let own_failure = deadlock.map(Verdict::Deadlocked);
    let own_failure = own_failure.or_else(|| Verdict::of_failure(&conversation.solution));
    let of_interactor = session.interpret(conversation.interactor, pass.number)?;
    let pass_verdict = match (of_interactor, own_failure) {
        (PassVerdict::Fault(fault), own_failure) => PassVerdict::Fault(Fault {
            cause: was_left_waiting.then(|| own_failure.unwrap_or(Verdict::EndedEarly(Vec::new()))),
            ..fault
        }),
        (pass_verdict @ PassVerdict::Verdict(Verdict::Rejected(_)), _)
            if !was_left_waiting && deadlock.is_none() =>
        {
            pass_verdict
        }
        (_, Some(verdict)) => PassVerdict::Verdict(verdict),
        (PassVerdict::Verdict(Verdict::Rejected(message)), None) => {
            PassVerdict::Verdict(Verdict::EndedEarly(message))
        }
        (pass_verdict, None) => pass_verdict,
    };
    Ok(PassResult {
        pass_verdict,
        ended: conversation.solution,
        output: None,
        transcript: Some(conversation.transcript),
    })
}
