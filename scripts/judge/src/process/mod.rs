//! Runs a program under limits, measures it, and leaves nothing of it running.
//!
//! Only [`os`] knows the system. Above it, [`Running`] samples the program every few milliseconds, and
//! threads move its output.

mod ending;
mod limits;
pub mod os;
mod output;
mod pump;
mod running;
pub mod tool;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use crate::base::{error, Error};

pub use ending::{Crash, Ending, ProcessExit};
pub use limits::{Limit, Limits, Usage, MEGABYTE};
pub use os::Activity;
pub use output::Output;
pub use running::{run, run_error, run_in_foreground, Running, Ticker};

/// How much of the end of stderr is kept by default, in bytes.
pub const STDERR_KEPT: usize = 8192;

/// A process that has not ended this long after it was killed is stuck in the kernel, or is another user's.
const KILL_TIMEOUT: Duration = Duration::from_secs(5);

/// A program's name or path, then its arguments.
type CommandLine = Vec<OsString>;

/// When a Rust program prints a backtrace at a panic. That costs it some 35 MB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backtraces {
    Never,
    /// The user's `RUST_BACKTRACE` decides.
    IfAsked,
    Always,
}

impl Backtraces {
    fn apply_to(self, command: &mut Command) {
        match self {
            Backtraces::Never => command.env_remove("RUST_BACKTRACE"),
            Backtraces::IfAsked => command,
            Backtraces::Always => command.env("RUST_BACKTRACE", "1"),
        };
    }
}

/// Where a program comes from. The tool may set the stack size in the header of one that it has built.
#[derive(Clone, Copy, PartialEq)]
pub enum ProgramKind {
    BuiltFromRust,
    BuiltFromC,
    /// An interpreter, or an executable of the user's.
    Foreign,
    Shell,
}

#[derive(Clone)]
pub struct Invocation {
    command_line: CommandLine,
    kind: ProgramKind,
    /// The folder in which the program starts, unless that is the tool's own.
    pub folder: Option<PathBuf>,
    pub backtraces: Backtraces,
    /// How much of the end of stderr is kept, in bytes.
    pub stderr_kept: usize,
}

impl Invocation {
    pub fn new(kind: ProgramKind, program: impl Into<OsString>) -> Invocation {
        Invocation {
            command_line: vec![program.into()],
            kind,
            folder: None,
            backtraces: Backtraces::Never,
            stderr_kept: STDERR_KEPT,
        }
    }

    pub fn in_shell(command: &str) -> Invocation {
        Invocation {
            command_line: os::shell_command_line(command),
            ..Invocation::new(ProgramKind::Shell, "")
        }
    }

    pub fn with_arguments(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Invocation {
        let mut invocation = self.clone();
        invocation
            .command_line
            .extend(arguments.into_iter().map(Into::into));
        invocation
    }

    /// Whether the program writes CRLF where it would write LF on a judge. On Windows, C and Python do, and
    /// Rust does not.
    pub fn writes_crlf(&self) -> bool {
        os::LINES_END_IN_CRLF && self.kind != ProgramKind::BuiltFromRust
    }

    fn is_shell(&self) -> bool {
        self.kind == ProgramKind::Shell
    }

    fn start_error(&self, cause: io::Error) -> Error {
        error!("cannot start `{}`: {cause}", self.command_line[0].display())
    }
}
