//! Runs a program under limits, measures it, and leaves nothing of it running.
//!
//! Programs are started by a [`Launcher`]: a second, nearly empty process of this tool. Linux starts a
//! child's peak memory from that of the process that forked it, so only a small parent measures right.
//! The launcher also adopts whatever the program leaves behind, and kills it, even if the tool itself
//! was killed.

mod capture;
mod channel;
mod launcher;
pub mod machine;
mod running;
pub mod service;
pub mod signals;
mod snapshot;
pub mod system;
pub mod tool;

use std::ffi::OsString;
use std::fmt;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

pub use launcher::Launcher;
pub use running::{run_error, Running, Ticker, STDERR_KEPT};
pub use snapshot::Activity;

pub const MEGABYTE: u64 = 1 << 20;

/// A program's name or path, then its arguments.
pub type CommandLine = Vec<OsString>;

#[derive(Clone, Debug, PartialEq)]
pub struct Invocation {
    pub command_line: CommandLine,
    /// The folder in which the program starts, unless that is the tool's own.
    pub folder: Option<PathBuf>,
}

impl From<CommandLine> for Invocation {
    fn from(command_line: CommandLine) -> Invocation {
        let folder = None;
        Invocation {
            command_line,
            folder,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The CPU time of all the program's processes together.
    pub cpu: Duration,
    /// CPU time plus sleep. Waiting for a core or for the disk does not count.
    pub wall: Duration,
    /// The resident bytes of any one process.
    pub memory: u64,
    /// The bytes of the main thread's stack. Without this limit, the stack may take all of
    /// `memory`.
    pub stack: Option<NonZeroU64>,
    /// Whether `memory` also limits what is reserved and never touched.
    pub counts_address_space: bool,
    /// The bytes written to stdout, or to any one file.
    pub output: u64,
}

impl Limits {
    /// The limit on wall time is generous, because it only has to catch a program that waits for
    /// ever.
    pub fn new(cpu: Duration, memory: u64, output: u64) -> Limits {
        Limits {
            cpu,
            wall: 2 * cpu + Duration::from_secs(1),
            memory,
            stack: None,
            counts_address_space: false,
            output,
        }
    }
}

/// A limit that a program went over, and its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    CpuTime(Duration),
    WallTime(Duration),
    Memory(u64),
    /// The memory limit, with the stack as the cause.
    Stack(u64),
    AddressSpace(u64),
    Output(u64),
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (amount, unit, what) = match *self {
            Limit::CpuTime(time) => (time.as_millis() as u64, "ms", "CPU time"),
            Limit::WallTime(time) => (time.as_millis() as u64, "ms", "wall time"),
            Limit::Memory(bytes) => (bytes / MEGABYTE, "MB", "memory"),
            Limit::Stack(bytes) => (bytes / MEGABYTE, "MB", "memory, most of it stack"),
            Limit::AddressSpace(bytes) => (bytes / MEGABYTE, "MB", "address space"),
            Limit::Output(bytes) => (bytes / MEGABYTE, "MB", "output"),
        };
        write!(formatter, "the limit of {amount} {unit} on {what}")
    }
}

pub struct ProcessExit {
    pub status: ExitStatus,
    pub exceeded: Option<Limit>,
    /// Whether the program ended as it does when its stack is full.
    pub may_be_stack_overflow: bool,
    pub usage: Usage,
    /// The last bytes that the program wrote to stderr.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub cpu: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

impl Usage {
    pub fn max(self, other: Usage) -> Usage {
        Usage {
            cpu: self.cpu.max(other.cpu),
            memory: self.memory.max(other.memory),
        }
    }

    /// Adds another process of the same program. Memory is not summed, because forks share theirs.
    fn include(&mut self, process: Usage) {
        self.cpu += process.cpu;
        self.memory = self.memory.max(process.memory);
    }
}
