//! The judge's side of the Kattis protocol for output validators: checkers and interactors.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Verdict;
use crate::base::{At, Result, Scratch};
use crate::judging::window;
use crate::process::{Invocation, Limits, ProcessExit, MEGABYTE};
use crate::project::ValidatorKind;

pub const ACCEPT: i32 = 42;
const REJECT: i32 = 43;
/// A validator that asks for more passes than this is taken to be stuck.
const MAX_PASSES: usize = 16;
/// How much of a rejection's message is kept, in bytes.
const MESSAGE_KEPT: usize = 8192;

pub struct Validator {
    pub kind: ValidatorKind,
    pub program: PathBuf,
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

/// A validator's runs on one case, with the folder that they share.
pub struct ValidatorSession<'a> {
    validator: &'a Validator,
    folder: Scratch,
    /// This folder lasts through all passes, so that the validator can keep notes there.
    feedback: PathBuf,
}

impl<'a> ValidatorSession<'a> {
    pub fn new(validator: &'a Validator, scratch: &Scratch) -> Result<ValidatorSession<'a>> {
        let folder = Scratch::new(scratch.path())?;
        // The protocol requires this argument to end in a slash.
        let feedback = folder.join("feedback/");
        fs::create_dir(&feedback).at(&feedback)?;
        Ok(ValidatorSession {
            validator,
            folder,
            feedback,
        })
    }

    pub fn invocation(&self, input: &Path, answer: Option<&Path>) -> Invocation {
        let answer = answer.unwrap_or(Path::new("/dev/null"));
        let words = [&self.validator.program, input, answer, &self.feedback];
        Vec::from(words.map(OsString::from)).into()
    }

    /// What the validator meant by the way it ended in `pass`.
    pub fn interpret(&self, ended: ProcessExit, pass: usize) -> Result<PassVerdict> {
        // A `nextpass.in` that could not be written would make this pass the last.
        self.folder.require_space()?;
        let asked = self.feedback.join("nextpass.in");
        let message = match (ended.exceeded, ended.status.code()) {
            (Some(limit), _) => format!("went over {limit}"),
            (None, Some(ACCEPT)) if !asked.exists() => {
                return Ok(PassVerdict::Verdict(Verdict::Accepted))
            }
            (None, Some(ACCEPT)) if pass == MAX_PASSES => {
                format!("asks for more than {MAX_PASSES} passes")
            }
            (None, Some(ACCEPT)) => {
                let next_input = self.folder.join("next-input");
                fs::rename(&asked, &next_input).at(&asked)?;
                return Ok(PassVerdict::NextPass(next_input));
            }
            (None, Some(REJECT)) if asked.exists() => {
                format!("wrote nextpass.in, but ended with {REJECT} and not with {ACCEPT}")
            }
            (None, Some(REJECT)) => {
                let judge_message = self.judge_message()?;
                let is_blank = judge_message.trim_ascii().is_empty();
                let reason = if is_blank {
                    ended.stderr
                } else {
                    judge_message
                };
                return Ok(PassVerdict::Verdict(Verdict::Rejected(reason)));
            }
            (None, _) => format!("ended with {}, not with {ACCEPT} or {REJECT}", ended.status),
        };
        Ok(PassVerdict::Fault(Fault {
            message: format!("the {} {message}", self.validator.kind.key()),
            stderr: ended.stderr,
            cause: None,
        }))
    }

    fn judge_message(&self) -> Result<Vec<u8>> {
        let path = self.feedback.join("judgemessage.txt");
        if !path.exists() {
            return Ok(Vec::new());
        }
        window::start_of_file(&path, MESSAGE_KEPT)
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
