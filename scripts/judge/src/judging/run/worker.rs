//! Takes one case at a time from its input to its verdict.

use std::fs::{self, File};
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::conversation::{self, Conversation, Participant};
use super::validator::{self, PassVerdict, ValidatorSession};
use super::{case_files, judge_limits, Fault, Outcome, Runner, Transcript, Verdict};
use crate::base::{At, Result, Scratch};
use crate::judging::{compare, window};
use crate::process::{self, os, run_error, Ending, Invocation, Limits, ProcessExit, Usage};
use crate::project::{Case, Role, StreamFiles};

pub struct Worker<'a> {
    runner: &'a Runner<'a>,
    is_cancelled: &'a AtomicBool,
    scratch: Scratch,
    /// The solution starts in this folder, and finds it empty each time.
    current_folder: Scratch,
}

/// One run of the solution: a fresh process that gets nothing but its input.
pub(super) struct Pass<'a> {
    pub number: usize,
    input: &'a Path,
    pub answer: Option<&'a Path>,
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
        Ok(Worker {
            runner,
            is_cancelled,
            scratch: Scratch::new(runner.scratch.path())?,
            current_folder: Scratch::new(runner.scratch.path())?,
        })
    }

    pub fn judge(&mut self, case: &Case) -> Result<Outcome> {
        let runner = self.runner;
        let limits = judge_limits::strictest_limits(runner.judges, runner.limits, runner.solution);
        let run = |limits| self.judge_within(case, limits);
        case_files::require_unchanged(case, || judge_limits::as_judges(runner.judges, limits, run))
    }

    /// A folder for files that are needed until this worker's next case.
    pub fn scratch(&self) -> &Scratch {
        &self.scratch
    }

    /// Runs a program that is not being judged, and returns its stdout.
    pub fn run_helper(&self, helper: &Invocation, input: &Path) -> Result<(File, ProcessExit)> {
        let limits = validator::helper_limits(self.runner.limits);
        let stdin = case_files::private_copy(input, &self.scratch)?;
        // The caller reads the whole output into memory anyway.
        let stdout = os::memory_file().map_or_else(|| self.scratch.nameless_file(), Ok)?;
        let ended = self.run_to_end(helper, limits, stdin, &stdout)?;
        Ok((stdout, ended))
    }

    /// Runs a program. If it fails while the disk is full, that is an error.
    fn run_to_end(
        &self,
        invocation: &Invocation,
        limits: Limits,
        stdin: File,
        stdout: &File,
    ) -> Result<ProcessExit> {
        let ended = process::run(invocation, limits, stdin, stdout, self.is_cancelled)?;
        if ended.ending != Ending::SUCCESS {
            self.scratch.require_space()?;
        }
        Ok(ended)
    }

    fn judge_within(&mut self, case: &Case, limits: Limits) -> Result<Outcome> {
        let start = |validator| ValidatorSession::new(validator, &self.scratch);
        let session = self.runner.validator.map(start).transpose()?;
        let (mut number, mut input, mut usage) = (1, case.input.clone(), Usage::default());
        loop {
            let pass = Pass {
                number,
                input: &input,
                answer: case.answer.as_deref(),
                limits,
            };
            let result = self.run(&pass, session.as_ref())?;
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
        self.current_folder.clear()?;
        let mut invocation = self.runner.solution.invocation(self.current_folder.path());
        invocation.backtraces = self.runner.backtraces;
        invocation.stderr_kept = self.runner.kept.stderr;
        if let Some(session) = session {
            if let Some(result) = self.converse(&invocation, session, pass)? {
                return Ok(result);
            }
        }

        let (output, ended) = self.run_alone(&invocation, pass)?;
        let start = window::start_of(&output, self.runner.kept.output).map_err(run_error)?;
        let failure = Verdict::of_exit(&ended);
        let checker = session.and_then(|session| session.validator.checker.as_ref());
        let pass_verdict = match (session.zip(checker), failure) {
            (None, failure) => PassVerdict::Verdict(self.compare(&output, pass.answer, failure)?),
            (Some(_), Some(verdict)) => PassVerdict::Verdict(verdict),
            (Some((session, checker)), None) => {
                self.check(checker, session.prepare_for_checker(output)?, session, pass)?
            }
        };
        Ok(PassResult {
            pass_verdict,
            ended,
            output: Some(start),
            transcript: None,
        })
    }

    /// Runs the solution on the input of `pass`, and returns its output.
    fn run_alone(&self, invocation: &Invocation, pass: &Pass) -> Result<(File, ProcessExit)> {
        let StreamFiles { input, output } = self.runner.files;
        let stdin = match input.map(|name| self.current_folder.join(name)) {
            Some(file) => fs::copy(pass.input, &file)
                .at(&file)
                .and(self.scratch.nameless_file())?,
            None => case_files::private_copy(pass.input, &self.scratch)?,
        };
        let stdout = self.scratch.nameless_file()?;
        let ended = self.run_to_end(invocation, pass.limits, stdin, &stdout)?;
        // A file that the solution has not written counts as an empty one.
        let written = match output.map(|name| self.current_folder.join(name)) {
            Some(file) if file.is_file() => File::open(&file).at(&file)?,
            Some(_) => self.scratch.nameless_file()?,
            None => stdout,
        };
        Ok((written, ended))
    }

    /// Lets the solution talk to the interactor. Returns `None` if there is none.
    fn converse(
        &self,
        invocation: &Invocation,
        session: &ValidatorSession,
        pass: &Pass,
    ) -> Result<Option<PassResult>> {
        let validator = session.validator;
        let Some(program) = &validator.interactor else {
            return Ok(None);
        };
        let solution = Participant {
            invocation: invocation.clone(),
            limits: pass.limits,
        };
        let interactor = Participant {
            invocation: session.invocation(program, pass.input, pass.answer)?,
            limits: validator::helper_limits(pass.limits),
        };
        let status = validator.accepting_status();
        let transcript = Transcript::new(self.runner.kept.lines);
        let conversation =
            conversation::run(solution, interactor, status, transcript, self.is_cancelled)?;
        let mut result = decide(conversation, session, pass)?;
        if let PassVerdict::Verdict(Verdict::Accepted(message)) = result.pass_verdict {
            result.pass_verdict = match &validator.checker {
                Some(checker) => self.check(checker, session.open_output()?, session, pass)?,
                None => session.accept_without_checker(pass.answer, message)?,
            };
        }
        Ok(Some(result))
    }

    /// Has the checker judge `output`.
    fn check(
        &self,
        program: &Invocation,
        output: File,
        session: &ValidatorSession,
        pass: &Pass,
    ) -> Result<PassVerdict> {
        let checker = session.invocation(program, pass.input, pass.answer)?;
        let limits = validator::helper_limits(pass.limits);
        let ignored = self.scratch.nameless_file()?;
        let ended = process::run(&checker, limits, output, &ignored, self.is_cancelled)?;
        session.interpret(Role::Checker, ended, pass)
    }

    /// The verdict on a solution that has no checker.
    fn compare(
        &self,
        output: &File,
        answer: Option<&Path>,
        failure: Option<Verdict>,
    ) -> Result<Verdict> {
        let Some(answer) = answer else {
            return Ok(failure.unwrap_or(Verdict::Unjudged));
        };
        if let Some(failure) = failure {
            let printed = output.metadata().map_err(run_error)?.len();
            return Ok(failure.or_endless_output(printed, answer.metadata().at(answer)?.len()));
        }
        for &comparison in &self.runner.comparisons {
            if let Some(difference) =
                compare::files(answer, output, comparison, self.runner.ignores_case)?
            {
                return Ok(Verdict::Differs(difference.into()));
            }
        }
        Ok(Verdict::Accepted(Vec::new()))
    }
}

/// The first mistake in the conversation counts: a solution that crashes on being rejected gets WA,
/// and one that is rejected for having crashed gets RE.
fn decide(
    conversation: Conversation,
    session: &ValidatorSession,
    pass: &Pass,
) -> Result<PassResult> {
    let (was_left_waiting, deadlock) = (conversation.was_left_waiting, conversation.deadlock);
    let own_failure = deadlock
        .map(Verdict::Deadlocked)
        .or(Verdict::of_exit(&conversation.solution));
    let of_interactor = session.interpret(Role::Interactor, conversation.interactor, pass)?;
    let pass_verdict = match (of_interactor, own_failure) {
        (PassVerdict::Fault(fault), own_failure) => PassVerdict::Fault(Fault {
            cause: was_left_waiting.then(|| own_failure.unwrap_or(Verdict::EndedEarly(Vec::new()))),
            ..fault
        }),
        (pass_verdict @ PassVerdict::Verdict(Verdict::Rejected { .. }), _)
            if !was_left_waiting && deadlock.is_none() =>
        {
            pass_verdict
        }
        (_, Some(verdict)) => PassVerdict::Verdict(verdict),
        (PassVerdict::Verdict(Verdict::Rejected { message, .. }), None) => {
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
