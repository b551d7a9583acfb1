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

/// In bytes: more than a report shows.
const OUTPUT_KEPT: usize = 2000;

pub struct Worker<'a> {
    runner: &'a Runner<'a>,
    is_cancelled: &'a AtomicBool,
    scratch: Scratch,
    launcher: Launcher,
    /// Only for an interactive problem. A checker runs when the solution has ended.
    interactor_launcher: Option<Launcher>,
}

/// One run of the solution: a fresh process that gets nothing but its input.
struct Pass<'a> {
    number: usize,
    input: &'a Path,
    answer: &'a Path,
    limits: Limits,
}

/// What came of a pass.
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
        Ok(Worker {
            runner,
            is_cancelled,
            scratch: Scratch::new(runner.scratch.path())?,
            launcher: Launcher::new(if runner.allows_backtraces {
                &[]
            } else {
                &["RUST_BACKTRACE"]
            })?,
            interactor_launcher: is_interactive.then(|| Launcher::new(&[])).transpose()?,
        })
    }

    pub fn judge(&mut self, case: &Case) -> Result<Outcome> {
        let limits = self.runner.limits;
        let outcome = match self.runner.stack_limit {
            Some(stack) => self.judge_on_stack(case, stack)?,
            None => self.judge_within(case, limits)?,
        };
        if !(limits.counts_address_space && matches!(outcome.verdict, Ok(Verdict::Crashed(_)))) {
            return Ok(outcome);
        }
        // Running out of address space is a crash like any other. A run without that limit tells which.
        let unbound = Limits {
            counts_address_space: false,
            ..limits
        };
        let mut outcome = self.judge_within(case, unbound)?;
        if !matches!(
            outcome.verdict,
            Ok(Verdict::Crashed(_) | Verdict::Exceeded(Limit::Memory(_) | Limit::Stack(_)))
        ) {
            outcome.verdict = Ok(Verdict::Exceeded(Limit::AddressSpace(limits.memory)));
        }
        Ok(outcome)
    }

    /// For files that last until its next case.
    pub fn scratch(&self) -> &Scratch {
        &self.scratch
    }

    /// Runs a program that is not being judged, and gives its stdout.
    pub fn run_helper(
        &mut self,
        command_line: &CommandLine,
        stdin: File,
    ) -> Result<(File, ProcessExit)> {
        let (limits, stdout) = (
            validator::limits(self.runner.limits),
            self.scratch.nameless_file()?,
        );
        let ended = self
            .launcher
            .run(command_line, limits, stdin, &stdout, self.is_cancelled)?;
        Ok((stdout, ended))
    }

    /// A stack overflow looks like any bad pointer. A run on a larger stack tells which it was.
    fn judge_on_stack(&mut self, case: &Case, stack: SizeLimit) -> Result<Outcome> {
        let limits = Limits {
            stack: NonZeroU64::new(stack.bytes as u64),
            ..self.runner.limits
        };
        let shallow = self.judge_within(case, limits)?;
        if !is_segfault(&shallow) {
            return Ok(shallow);
        }
        let deep = self.judge_within(case, self.runner.limits)?;
        Ok(match (is_segfault(&deep), stack.is_firm) {
            (true, _) => deep,
            (false, true) => Outcome {
                verdict: Ok(Verdict::StackOverflow(stack.bytes)),
                ..shallow
            },
            (false, false) => Outcome {
                unconfirmed_stack: Some(stack.bytes),
                ..deep
            },
        })
    }

    fn judge_within(&mut self, case: &Case, limits: Limits) -> Result<Outcome> {
        let session = self
            .runner
            .validator
            .map(|it| ValidatorSession::new(it, &self.scratch))
            .transpose()?;
        let answer = case.answer.as_deref().unwrap_or(Path::new("/dev/null"));
        let (mut number, mut input, mut usage) = (1, case.input.clone(), Usage::default());
        loop {
            let pass = Pass {
                number,
                input: &input,
                answer,
                limits,
            };
            let PassResult {
                pass_verdict,
                ended,
                output,
                transcript,
            } = self.run(&pass, session.as_ref())?;
            self.runner.solution.require_started(&ended)?;
            usage = usage.max(ended.usage);
            let verdict = match pass_verdict {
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
                stderr: ended.stderr,
                output,
                transcript,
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
                limits: validator::limits(pass.limits),
            };
            return decide(
                conversation::run(solution, interactor, self.is_cancelled)?,
                session,
                pass,
            );
        }

        let (input, output) = (
            File::open(pass.input).at(pass.input)?,
            self.scratch.nameless_file()?,
        );
        let ended = self.launcher.run(
            &command_line,
            pass.limits,
            input,
            &output,
            self.is_cancelled,
        )?;
        let start_of_output = || window::start_of(&output, OUTPUT_KEPT).map_err(run_error);
        let mut judged = None;
        let pass_verdict = match (Verdict::of_failure(&ended), session) {
            (Some(verdict), None) => {
                let printed = output.metadata().map_err(run_error)?.len();
                PassVerdict::Verdict(
                    verdict
                        .or_endless_output(printed, pass.answer.metadata().at(pass.answer)?.len()),
                )
            }
            (Some(verdict), Some(_)) => PassVerdict::Verdict(verdict),
            (None, Some(session)) => {
                judged = Some(start_of_output()?);
                self.check(pass, session, output)?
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

    fn check(
        &mut self,
        pass: &Pass,
        session: &ValidatorSession,
        output: File,
    ) -> Result<PassVerdict> {
        let (_, ended) = self.run_helper(&session.command_line(pass.input, pass.answer), output)?;
        session.pass_verdict(ended, pass.number)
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
    let Conversation {
        solution,
        interactor,
        transcript,
        was_left_waiting,
        deadlock,
    } = conversation;
    let own_failure = deadlock
        .map(Verdict::Deadlocked)
        .or_else(|| Verdict::of_failure(&solution));
    let pass_verdict = match (session.pass_verdict(interactor, pass.number)?, own_failure) {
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
        ended: solution,
        output: None,
        transcript: Some(transcript),
    })
}
