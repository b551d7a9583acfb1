//! The interface to the operating system. All other code uses only the portable parts of std.
//!
//! A system is one module that provides the names which this one exports:
//!
//! | Names | Job |
//! |---|---|
//! | [`prepare`] | sets up the tool's own process |
//! | [`Process`], [`Stream`], [`pipe`] | starts a program under limits, samples it, kills it with its children, and waits for it |
//! | [`ending`] | says how a program has ended |
//! | [`require_no_fault`], [`shortage_in`] | tell a fault of the machine from one of a program or of a compiler's input |
//! | [`shell_command_line`], [`shell_word`] | run and quote a shell command |
//! | [`postponing_interrupts`] | holds back Ctrl-C |
//! | [`copy_to_clipboard`], [`read_clipboard`] | use the clipboard |
//! | [`memory_file`], [`link_file`], [`rename`], [`require_executable`], [`require_unused`], [`change_stamp`] | what std cannot do with a file portably |
//! | [`python`], [`CPP_COMPILER`], [`install_advice`], [`MEMORY_HINT`], [`END_OF_INPUT_KEY`], [`MAX_TERMINAL_LINE`], [`LINES_END_IN_CRLF`], [`NOT_IN_FILE_NAMES`] | the programs, advice and conventions that differ between systems |

#[cfg(not(all(
    any(target_os = "linux", target_os = "macos", windows),
    target_pointer_width = "64"
)))]
compile_error!("`cargo judge` needs 64-bit Linux, macOS or Windows");

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(not(target_os = "linux"))]
mod command;
// These two make no system call, so their tests run on any system.
#[cfg(any(target_os = "macos", test))]
#[path = "macos/readings.rs"]
mod readings;
#[cfg(any(not(target_os = "linux"), test))]
mod stack;

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(target_os = "macos")]
use macos as system;
#[cfg(windows)]
use windows as system;

pub use system::{
    change_stamp, copy_to_clipboard, ending, install_advice, link_file, memory_file, pipe,
    postponing_interrupts, prepare, python, read_clipboard, rename, require_executable,
    require_no_fault, require_unused, shell_command_line, shell_word, shortage_in, Process, Stream,
    CPP_COMPILER, END_OF_INPUT_KEY, LINES_END_IN_CRLF, MAX_TERMINAL_LINE, MEMORY_HINT,
    NOT_IN_FILE_NAMES,
};

use super::Usage;

pub enum Streams {
    /// The program is out of the terminal's reach, so Ctrl-C goes to the tool alone.
    Redirected {
        stdin: Stream,
        stdout: Stream,
        stderr: Stream,
    },
    /// The program shares the tool's stdout and stderr, and its stdin unless that is given.
    Foreground { stdin: Option<Stream> },
}

/// A running program and all its children, at one moment.
pub struct Sample {
    /// The CPU time so far, and the memory at this moment or at its peak.
    pub usage: Usage,
    /// The largest main stack in bytes, or zero if the system does not say.
    pub stack: u64,
    pub activity: Activity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    /// The program runs, or would if a core or the disk were free.
    Working,
    /// Only the other end of a pipe can wake the program.
    AtPipe,
    /// A pipe may wake the program, but so may other things: it polls, or has other threads, or the
    /// system does not say what it waits for.
    MaybeAtPipe,
    /// The program waits for something else.
    #[allow(dead_code, reason = "only Linux tells what a program waits for")]
    Sleeping,
}

impl Activity {
    pub fn may_wait_at_pipe(self) -> bool {
        matches!(self, Activity::AtPipe | Activity::MaybeAtPipe)
    }
}
