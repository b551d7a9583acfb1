//! The judge's side of the Kattis output-validator protocol.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::Streams;
use crate::base::error::{error, At, Error, Result};
use crate::base::process::{Limits, MEGABYTE};
use crate::base::scratch::Scratch;

const LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory: 2048 * MEGABYTE,
    output: 1024 * MEGABYTE,
};

/// A checker at work on one case.
pub struct Checker<'a> {
    program: &'a Path,
    folder: &'a Scratch,
    /// Lasts through all passes, so that the checker can keep notes there.
    feedback: PathBuf,
}

pub enum Ruling {
    Accept,
    Reject(String),
    /// Start the solution afresh on this input.
    NextPass(PathBuf),
}

impl<'a> Checker<'a> {
    pub fn new(program: &'a Path, folder: &'a Scratch) -> Result<Checker<'a>> {
        // The protocol has this argument end in a slash.
        let feedback = folder.join("feedback/");
        fs::create_dir(&feedback).at(&feedback)?;
        Ok(Checker {
            program,
            folder,
            feedback,
        })
    }

    pub fn check(&self, input: &Path, answer: &Path, output: &Path) -> Result<Ruling> {
        let mut command = Command::new(self.program);
        command.args([input, answer, &self.feedback]);
        let streams = Streams {
            stdout: self.folder.join("checker-stdout"),
            stderr: self.folder.join("checker-stderr"),
        };
        let ended = streams.run(command, output, LIMITS)?;
        let asked = self.feedback.join("nextpass.in");
        match (ended.exceeded, ended.status.code()) {
            (Some(limit), _) => Err(fault(format_args!("went over its limit on {limit}"))),
            (None, Some(42)) if asked.exists() => {
                let next_input = self.folder.join("next-input");
                fs::rename(&asked, &next_input).at(&asked)?;
                Ok(Ruling::NextPass(next_input))
            }
            (None, Some(42)) => Ok(Ruling::Accept),
            (None, Some(43)) => {
                let message = fs::read(self.feedback.join("judgemessage.txt")).unwrap_or_default();
                Ok(Ruling::Reject(
                    String::from_utf8_lossy(&message).into_owned(),
                ))
            }
            _ => Err(fault(format_args!(
                "failed ({}): {}",
                ended.status,
                streams.end_of_stderr()?.trim()
            ))),
        }
    }
}

/// A checker that goes wrong is a set-up error, never a verdict on the solution.
pub fn fault(what: impl Display) -> Error {
    error!("the checker {what}")
}
