//! Calls a checker or an interactor, and reads its verdict.

mod kattis;
mod testlib;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::worker::Pass;
use super::Verdict;
use crate::base::{At, Result, Scratch};
use crate::judging::compare;
use crate::process::{Invocation, Limits, ProcessExit, MEGABYTE};
use crate::project::{Comparison, Protocol, Role};

/// What decides whether an output is right. Only under testlib's protocol can it have both programs.
pub struct Validator {
    pub protocol: Protocol,
    pub checker: Option<Invocation>,
    pub interactor: Option<Invocation>,
}

impl Validator {
    /// The exit status by which the programs accept.
    pub fn accepting_status(&self) -> i32 {
        match self.protocol {
            Protocol::Kattis => kattis::ACCEPT,
            Protocol::Testlib => testlib::OK,
        }
    }

    fn writes_crlf(&self) -> bool {
        let mut programs = self.checker.iter().chain(&self.interactor);
        programs.any(Invocation::writes_crlf)
    }
}

/// How a validator or another helper went wrong.
pub struct Fault {
    pub message: String,
    /// The end of what the helper wrote to stderr.
    pub stderr: Vec<u8>,
    /// How the solution had ended first, if it had left an interactor waiting.
    pub cause: Option<Verdict>,
}

/// What a pass leads to.
pub enum PassVerdict {
    Verdict(Verdict),
    /// The solution is to be started afresh on this input.
    NextPass(PathBuf),
    Fault(Fault),
}

/// The verdict that a program gave, or else a phrase that says how it broke its protocol.
type Interpretation = std::result::Result<PassVerdict, String>;

/// A validator's runs on one case, with the folder that they share.
pub struct ValidatorSession<'a> {
    pub validator: &'a Validator,
    folder: Scratch,
    /// This folder lasts through all passes, so that a Kattis validator can keep notes there.
    feedback: PathBuf,
    /// A testlib checker reads the output from this file, and a testlib interactor writes to it.
    output: PathBuf,
}

impl<'a> ValidatorSession<'a> {
    pub fn new(validator: &'a Validator, scratch: &Scratch) -> Result<ValidatorSession<'a>> {
        let folder = Scratch::new(scratch.path())?;
        // Kattis's protocol requires this argument to end in a slash.
        let (feedback, output) = (folder.join("feedback/"), folder.join("output"));
        match validator.protocol {
            Protocol::Kattis => fs::create_dir(&feedback).at(&feedback)?,
            Protocol::Testlib => fs::write(&output, "").at(&output)?,
        }
        Ok(ValidatorSession {
            validator,
            folder,
            feedback,
            output,
        })
    }

    pub fn invocation(
        &self,
        program: &Invocation,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<Invocation> {
        let empty = || self.folder.write("no-answer", "");
        let answer = &answer.map_or_else(empty, |answer| Ok(answer.into()))?;
        let arguments = match self.validator.protocol {
            Protocol::Kattis => [input, answer, &self.feedback],
            Protocol::Testlib => [input, &self.output, answer],
        };
        Ok(program.with_arguments(arguments))
    }

    /// Puts the solution's `output` where the checker looks for it, and returns the checker's stdin.
    pub fn prepare_for_checker(&self, mut output: File) -> Result<File> {
        if self.validator.protocol == Protocol::Kattis {
            return Ok(output);
        }
        let copied =
            File::create(&self.output).and_then(|mut file| io::copy(&mut output, &mut file));
        copied.at(&self.output)?;
        self.open_output()
    }

    /// Opens the file that a testlib checker is to judge.
    pub fn open_output(&self) -> Result<File> {
        File::open(&self.output).at(&self.output)
    }

    /// A testlib interactor that writes to its output file leaves the verdict to a checker. Without one, only
    /// an output that equals the answer is surely right.
    pub fn accept_without_checker(
        &self,
        answer: Option<&Path>,
        message: Vec<u8>,
    ) -> Result<PassVerdict> {
        let has_output = self.output.metadata().is_ok_and(|file| file.len() > 0);
        let is_right = match answer {
            _ if !has_output => true,
            Some(answer) => {
                compare::files(answer, &self.open_output()?, Comparison::Tokens, false)?.is_none()
            }
            None => false,
        };
        if is_right {
            return Ok(PassVerdict::Verdict(Verdict::Accepted(message)));
        }
        Ok(PassVerdict::Fault(Fault {
            message: "the interactor wrote a result for a checker to judge; set `checker` too"
                .to_owned(),
            stderr: Vec::new(),
            cause: None,
        }))
    }

    /// What the checker or the interactor meant by the way it ended in `pass`.
    pub fn interpret(&self, role: Role, ended: ProcessExit, pass: &Pass) -> Result<PassVerdict> {
        // A file that the program could not write would change the verdict.
        self.folder.require_space()?;
        let interpretation = match (ended.exceeded, self.validator.protocol) {
            (Some(limit), _) => Err(format!("went over {limit}")),
            (None, Protocol::Kattis) => kattis::interpret(self, &ended, pass.number)?,
            (None, Protocol::Testlib) => {
                testlib::interpret(&ended, role == Role::Checker && pass.answer.is_none())
            }
        };
        Ok(interpretation.unwrap_or_else(|words| {
            PassVerdict::Fault(Fault {
                message: format!("the {} {words}", role.key()),
                stderr: ended.stderr,
                cause: None,
            })
        }))
    }
}

/// The limits of a validator or another helper, which grow with the solution's.
pub fn helper_limits(solution: Limits) -> Limits {
    let least_time = Duration::from_secs(10);
    Limits {
        cpu: least_time.max(2 * solution.cpu),
        wall: least_time.max(2 * solution.wall),
        memory: solution.memory.max(2048 * MEGABYTE),
        stack: None,
        counts_address_space: false,
        output: solution.output.max(1024 * MEGABYTE),
    }
}
