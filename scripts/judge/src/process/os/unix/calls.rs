//! The system calls on processes that std does not offer, behind safe functions.

use std::ffi::{c_int, c_long};
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use super::on_linux_or_macos;
use super::signals::SIGKILL;
use crate::process::{Limits, Usage};

pub type Pid = c_int;

/// What the kernel can limit. These are C's `RLIMIT_` constants.
#[derive(Clone, Copy, PartialEq)]
#[repr(i32)]
pub enum Rlimit {
    Cpu = 0,
    FileSize = 1,
    Stack = 3,
    Core = 4,
    OpenFiles = on_linux_or_macos(7, 8),
    AddressSpace = on_linux_or_macos(9, 5),
}

impl Rlimit {
    /// How much of the resource a program with these `limits` gets.
    pub fn value_for(self, limits: Limits) -> u64 {
        match self {
            // The kernel counts whole seconds, so this only backs up the tool's own, closer watch.
            Rlimit::Cpu => limits.cpu.as_secs() + 2,
            Rlimit::FileSize => limits.output,
            Rlimit::Stack => limits.main_stack(),
            Rlimit::Core => 0,
            Rlimit::AddressSpace if limits.counts_address_space => limits.memory,
            _ => u64::MAX,
        }
    }
}

/// The most of `resource` that a program of this process can be given.
pub fn hard_limit(resource: Rlimit) -> u64 {
    soft_and_hard_limit(resource).map_or(u64::MAX, |[_, hard]| hard)
}

/// Changes a soft limit, up to the hard one. It makes only system calls, so it may follow a fork.
pub fn change_limit(resource: Rlimit, change: impl Fn(u64) -> u64) -> io::Result<()> {
    let [soft, hard] = soft_and_hard_limit(resource)?;
    // SAFETY: `struct rlimit` is two 64-bit numbers.
    checked(unsafe { setrlimit(resource as c_int, &[change(soft).min(hard), hard]) }).map(drop)
}

fn soft_and_hard_limit(resource: Rlimit) -> io::Result<[u64; 2]> {
    let mut limits = [0; 2];
    // SAFETY: `struct rlimit` is two 64-bit numbers.
    checked(unsafe { getrlimit(resource as c_int, &mut limits) }).map(|_| limits)
}

pub struct EndedChild {
    pub pid: Pid,
    pub status: ExitStatus,
    pub usage: Usage,
}

/// Collects the child `pid`, or any if that is -1. The `flags` are those of `waitpid`.
pub fn wait_for(pid: Pid, flags: c_int) -> io::Result<EndedChild> {
    const BYTES_PER_UNIT: u64 = on_linux_or_macos(1024, 1) as u64;
    let (mut status, mut fields) = (0, [0; 18]);
    // SAFETY: `struct rusage` has the size of eighteen longs.
    let pid = checked(unsafe { wait4(pid, &mut status, flags, &mut fields) })?;
    let [user, user_micros, system, system_micros, peak, ..] = fields.map(|field| field as u64);
    // On macOS, the microseconds have 32 bits, and then padding.
    let micros = user_micros as u32 + system_micros as u32;
    let usage = Usage {
        cpu: Duration::from_secs(user + system) + Duration::from_micros(micros.into()),
        memory: peak * BYTES_PER_UNIT,
    };
    Ok(EndedChild {
        pid,
        status: ExitStatus::from_raw(status),
        usage,
    })
}

/// Kills a process, or a process group if `pid` is negative. A process that is gone is no error.
pub fn kill_now(pid: Pid) {
    // SAFETY: the call touches no memory.
    unsafe { kill(pid, SIGKILL) };
}

pub fn checked(result: c_int) -> io::Result<c_int> {
    if result < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(result)
}

extern "C" {
    fn getrlimit(resource: c_int, limits: &mut [u64; 2]) -> c_int;
    fn kill(pid: Pid, signal: c_int) -> c_int;
    fn setrlimit(resource: c_int, limits: &[u64; 2]) -> c_int;
    fn wait4(pid: Pid, status: &mut c_int, flags: c_int, usage: &mut [c_long; 18]) -> Pid;
}
