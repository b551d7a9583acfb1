//! The interface to the operating system. All other code uses only the portable parts of std.
//!
//! A system is one module that provides the names which this one exports:
//!
//! | Names | Job |
//! |---|---|
//! | [`prepare`] | sets up the tool's own process |
//! | [`Process`], [`Stream`] | starts a program under limits, samples it, kills it with its children, and waits for it |
//! | [`shortage_in`] | tells a fault of the machine from one of a compiler's input |
//! | [`shell_command_line`], [`shell_word`] | run and quote a shell command |
//! | [`postponing_interrupts`] | holds back Ctrl-C |
//! | [`copy_to_clipboard`], [`read_clipboard`] | use the clipboard |
//! | [`memory_file`], [`link_file`], [`is_executable`], [`change_stamp`] | what std cannot do with a file portably |
//! | [`NULL_FILE`], [`PYTHON`], [`END_OF_INPUT_KEY`], [`MAX_TERMINAL_LINE`], [`install_advice`] | the system's names for things |

#[cfg(not(all(target_os = "linux", target_pointer_width = "64")))]
compile_error!("`cargo judge` needs 64-bit Linux. On Windows, use WSL.");

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
use linux as system;

pub use system::{
    change_stamp, copy_to_clipboard, install_advice, is_executable, link_file, memory_file,
    postponing_interrupts, prepare, read_clipboard, shell_command_line, shell_word, shortage_in,
    Process, Stream, END_OF_INPUT_KEY, MAX_TERMINAL_LINE, NULL_FILE, PYTHON,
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
    /// The CPU time so far, and the memory at this moment.
    pub usage: Usage,
    /// The largest main stack, in bytes.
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
    Sleeping,
}

impl Activity {
    pub fn may_wait_at_pipe(self) -> bool {
        matches!(self, Activity::AtPipe | Activity::MaybeAtPipe)
    }
}
