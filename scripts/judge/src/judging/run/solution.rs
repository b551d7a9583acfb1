//! How the solution is started, and what the way it ends means.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use super::{Crash, Verdict};
use crate::base::{bail, Result};
use crate::process::system::{self, SIGXFSZ};
use crate::process::{machine, CommandLine, Invocation, Limit, Limits, ProcessExit};

#[derive(Clone, Copy)]
pub enum Solution<'a> {
    Program(&'a Path),
    /// The naive solution, when it is tried on the saved cases. It may need an interpreter.
    Helper(&'a CommandLine),
    ShellCommand(&'a str),
}

impl Solution<'_> {
    /// A program starts in the `empty_folder`. As on a judge, it then neither finds nor overwrites a
    /// file of the user's, such as `output.txt`. A shell command or a helper may name such files.
    pub(super) fn invocation(self, empty_folder: &Path) -> Invocation {
        let (command_line, folder) = match self {
            Solution::Program(path) => (vec![path.into()], Some(empty_folder.into())),
            Solution::Helper(command_line) => (command_line.clone(), None),
            Solution::ShellCommand(text) => (vec!["sh".into(), "-c".into(), text.into()], None),
        };
        Invocation {
            command_line,
            folder,
        }
    }

    /// The verdict that the solution's end earns it, whatever its output is. It is an error if the
    /// solution could not be started.
    pub fn failure(self, ended: &ProcessExit, limits: Limits) -> Result<Option<Verdict>> {
        if ended.exceeded.is_some() || ended.status.success() {
            return Ok(ended.exceeded.map(Verdict::Exceeded));
        }
        let stderr = String::from_utf8_lossy(&ended.stderr);
        let (status, last_line) = (ended.status, stderr.lines().last().unwrap_or_default());
        let is_unloaded = last_line.contains(": error while loading shared libraries: ");
        // A program that is too large for the judge's address space cannot be loaded there either.
        if status.code() == Some(127) && is_unloaded && !limits.counts_address_space {
            bail!("the solution cannot be started: {last_line}");
        }
        let crash = |signal| {
            Verdict::Crashed(Crash {
                status,
                signal,
                may_be_stack_overflow: ended.may_be_stack_overflow,
            })
        };
        let Solution::ShellCommand(_) = self else {
            return Ok(Some(crash(status.signal())));
        };

        let is_unstarted = matches!(status.code(), Some(126 | 127))
            || last_line.ends_with(": Cannot fork")
            || last_line.ends_with(": Pipe call failed")
            || machine::shortage_in(last_line).is_some();
        if last_line.starts_with("sh: ") && is_unstarted {
            bail!("the command cannot be run: {last_line}");
        }
        // Any program can exit with the status that stands for this signal, but only for the signal
        // does the shell print its name.
        let signal = system::fatal_signal(status);
        let is_too_large = signal == Some(SIGXFSZ) && stderr.contains("File size limit exceeded");
        Ok(Some(match is_too_large {
            true => Verdict::Exceeded(Limit::Output(limits.output)),
            false => crash(signal),
        }))
    }
}
