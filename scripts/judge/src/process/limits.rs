//! What a program may use, and what it has used.

use std::fmt;
use std::num::NonZeroU64;
use std::time::Duration;

pub const MEGABYTE: u64 = 1 << 20;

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

    pub fn main_stack(self) -> u64 {
        self.stack.map_or(self.memory, u64::from)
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
    #[allow(dead_code, reason = "Windows keeps the account of a whole job")]
    pub(super) fn include(&mut self, process: Usage) {
        self.cpu += process.cpu;
        self.memory = self.memory.max(process.memory);
    }
}
