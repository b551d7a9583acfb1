//! Runs a program under limits, measures it, and leaves nothing of it running.
//!
//! Only [`os`] knows the system. Above it, [`Running`] samples the program every few milliseconds, and
//! threads move its output.

mod ending;
mod limits;
pub mod os;
mod pump;
mod running;
pub mod tool;

use std::ffi::OsString;
use std::path::PathBuf;

pub use ending::{Crash, Ending, ProcessExit};
pub use limits::{Limit, Limits, Usage, MEGABYTE};
pub use os::Activity;
pub use running::{run, run_error, run_in_foreground, Running, Ticker};

/// How much of the end of stderr is kept by default, in bytes.
pub const STDERR_KEPT: usize = 8192;

/// A program's name or path, then its arguments.
pub type CommandLine = Vec<OsString>;

/// When a Rust program prints a backtrace at a panic. That costs it some 35 MB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backtraces {
    Never,
    /// The user's `RUST_BACKTRACE` decides.
    IfAsked,
    Always,
}

#[derive(Clone)]
pub struct Invocation {
    command_line: CommandLine,
    is_shell: bool,
    /// The folder in which the program starts, unless that is the tool's own.
    pub folder: Option<PathBuf>,
    pub backtraces: Backtraces,
    /// How much of the end of stderr is kept, in bytes.
    pub stderr_kept: usize,
}

impl Invocation {
    pub fn new(command_line: CommandLine) -> Invocation {
        Invocation {
            command_line,
            is_shell: false,
            folder: None,
            backtraces: Backtraces::Never,
            stderr_kept: STDERR_KEPT,
        }
    }

    pub fn in_shell(command: &str) -> Invocation {
        Invocation {
            is_shell: true,
            ..Invocation::new(os::shell_command_line(command))
        }
    }
}
