//! Takes one case at a time from its input to its verdict.

use std::fs::File;
use std::num::NonZeroU64;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::conversation::{self, Conversation, Party};
use super::validator::{self, Hearing, Ruling};
use super::{Fault, Outcome, Runner, Transcript, Verdict};
use crate::base::{At, Result, Scratch};
use crate::judging::{compare, window};
use crate::process::system::SIGSEGV;
use crate::process::{trouble, CommandLine, Ended, Launcher, Limit, Limits, Usage};
use crate::project::{Case, Role, SizeLimit};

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
struct Passage {
    ruling: Ruling,
    ended: Ended,
    output: Option<Vec<u8>>,
    transcript: Option<Transcript>,
}

impl<'a> Worker<'a> {
    pub fn new(runner: &'a Runner, is_cancelled: &'a AtomicBool) -> Result<Worker<'a>> {
        let is_interactive = runner
            .validator
            .is_some_and(|it| it.role == Role::Interactor);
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
    pub fn run_helper(&mut self, words: &CommandLine, stdin: File) -> Result<(File, Ended)> {
        let (limits, stdout) = (
            validator::limits(self.runner.limits),
            self.scratch.nameless_file()?,
        );
        let ended = self
            .launcher
            .run(words, limits, stdin, &stdout, self.is_cancelled)?;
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
                doubtful_stack: Some(stack.bytes),
                ..deep
            },
        })
    }

    fn judge_within(&mut self, case: &Case, limits: Limits) -> Result<Outcome> {
        let hearing = self
            .runner
            .validator
            .map(|it| Hearing::new(it, &self.scratch))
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
            let Passage {
                ruling,
                ended,
                output,
                transcript,
            } = self.run(&pass, hearing.as_ref())?;
            self.runner.solution.require_started(&ended)?;
            usage = usage.max(ended.usage);
            let verdict = match ruling {
                Ruling::Verdict(verdict) => Ok(verdict),
                Ruling::Fault(fault) => Err(fault),
                Ruling::NextPass(next_input) => {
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
                doubtful_stack: None,
            });
        }
    }

    fn run(&mut self, pass: &Pass, hearing: Option<&Hearing>) -> Result<Passage> {
        let words = self.runner.solution.command_line();
        if let (Some(hearing), Some(interactor_launcher)) = (hearing, &mut self.interactor_launcher)
        {
            let solution = Party {
                launcher: &mut self.launcher,
                words,
                limits: pass.limits,
            };
            let interactor = Party {
                launcher: interactor_launcher,
                words: hearing.command_line(pass.input, pass.answer),
                limits: validator::limits(pass.limits),
            };
            return decide(
                conversation::hold(solution, interactor, self.is_cancelled)?,
                hearing,
                pass,
            );
        }

        let (input, output) = (
            File::open(pass.input).at(pass.input)?,
            self.scratch.nameless_file()?,
        );
        let ended = self
            .launcher
            .run(&words, pass.limits, input, &output, self.is_cancelled)?;
        let start_of_output = || window::start_of(&output, OUTPUT_KEPT).map_err(trouble);
        let mut judged = None;
        let ruling = match (Verdict::of_failure(&ended), hearing) {
            (Some(verdict), None) => {
                let printed = output.metadata().map_err(trouble)?.len();
                Ruling::Verdict(
                    verdict.or_flooded(printed, pass.answer.metadata().at(pass.answer)?.len()),
                )
            }
            (Some(verdict), Some(_)) => Ruling::Verdict(verdict),
            (None, Some(hearing)) => {
                judged = Some(start_of_output()?);
                self.check(pass, hearing, output)?
            }
            (None, None) => match compare::files(pass.answer, &output, self.runner.comparison)? {
                Some(difference) => {
                    judged = Some(start_of_output()?);
                    Ruling::Verdict(Verdict::Differs(difference.into()))
                }
                None => Ruling::Verdict(Verdict::Accepted),
            },
        };
        Ok(Passage {
            ruling,
            ended,
            output: judged,
            transcript: None,
        })
    }

    fn check(&mut self, pass: &Pass, hearing: &Hearing, output: File) -> Result<Ruling> {
        let (_, ended) = self.run_helper(&hearing.command_line(pass.input, pass.answer), output)?;
        hearing.ruling(ended, pass.number)
    }
}

fn is_segfault(outcome: &Outcome) -> bool {
    matches!(outcome.verdict, Ok(Verdict::Crashed(status)) if status.signal() == Some(SIGSEGV))
}

/// The first mistake in the conversation counts: a solution that crashes on being rejected gets WA,
/// and one that is rejected for having crashed gets RE.
fn decide(conversation: Conversation, hearing: &Hearing, pass: &Pass) -> Result<Passage> {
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
    let ruling = match (hearing.ruling(interactor, pass.number)?, own_failure) {
        (Ruling::Fault(fault), own_failure) => Ruling::Fault(Fault {
            cause: was_left_waiting.then(|| own_failure.unwrap_or(Verdict::LeftEarly(Vec::new()))),
            ..fault
        }),
        (ruling @ Ruling::Verdict(Verdict::Rejected(_)), _)
            if !was_left_waiting && deadlock.is_none() =>
        {
            ruling
        }
        (_, Some(verdict)) => Ruling::Verdict(verdict),
        (Ruling::Verdict(Verdict::Rejected(message)), None) => {
            Ruling::Verdict(Verdict::LeftEarly(message))
        }
        (ruling, None) => ruling,
    };
    Ok(Passage {
        ruling,
        ended: solution,
        output: None,
        transcript: Some(transcript),
    })
}
