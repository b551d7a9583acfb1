//! The system calls that std does not offer, behind safe functions.

use std::ffi::{c_char, c_int, c_long, c_short, c_uint, c_ulong};
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use super::signals::SIGKILL;
use crate::process::{Limits, Usage};

pub type Pid = c_int;

/// Sleeps until `socket` can be read, a signal comes or the time is up. Returns whether it can be read.
pub fn wait_until_readable(socket: &impl AsRawFd, timeout: Duration) -> io::Result<bool> {
    const POLLIN: c_short = 1;
    poll_one(socket.as_raw_fd(), POLLIN, timeout.as_millis() as c_int)
}

/// Sleeps until the other end of `socket` is closed, which is reported even if no event is asked for.
pub fn wait_for_hang_up(socket: RawFd) {
    while let Ok(false) = poll_one(socket, 0, -1) {}
}

fn poll_one(fd: RawFd, events: c_short, milliseconds: c_int) -> io::Result<bool> {
    let mut request = PollFd {
        fd,
        events,
        returned_events: 0,
    };
    // SAFETY: the pointer is to one `struct pollfd`.
    match checked(unsafe { poll(&mut request, 1, milliseconds) }) {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(false),
        count => Ok(count? > 0),
    }
}

pub fn close_on_exec(fd: RawFd, is_closed: bool) -> io::Result<()> {
    const F_SETFD: c_int = 2;
    // SAFETY: this request touches no memory.
    checked(unsafe { fcntl(fd, F_SETFD, c_int::from(is_closed)) }).map(drop)
}

/// An empty file that lives in memory, if the system has such. It is far quicker to make than one on a disk.
pub fn memory_file() -> Option<File> {
    const MFD_CLOEXEC: c_uint = 1;
    // SAFETY: the name ends in a zero byte.
    let fd = checked(unsafe { memfd_create(c"judge".as_ptr(), MFD_CLOEXEC) }).ok()?;
    // SAFETY: the descriptor is new, so nothing else owns it.
    Some(unsafe { File::from_raw_fd(fd) })
}

/// What the kernel can limit. These are C's `RLIMIT_` constants.
#[derive(Clone, Copy)]
pub enum Rlimit {
    Cpu = 0,
    FileSize = 1,
    Stack = 3,
    Core = 4,
    OpenFiles = 7,
    AddressSpace = 9,
}

impl Rlimit {
    /// How much of the resource a program with these `limits` gets.
    pub fn value_for(self, limits: Limits) -> u64 {
        match self {
            // The kernel counts whole seconds, so this only backs up the tool's own, closer watch.
            Rlimit::Cpu => limits.cpu.as_secs() + 2,
            Rlimit::FileSize => limits.output,
            Rlimit::Stack => limits.stack.map_or(limits.memory, u64::from),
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

/// Makes this process the parent of any descendant that loses its own.
pub fn adopt_orphans() {
    const PR_SET_CHILD_SUBREAPER: c_int = 36;
    // SAFETY: this option touches no memory.
    unsafe { prctl(PR_SET_CHILD_SUBREAPER, 1 as c_ulong) };
}

pub struct EndedChild {
    pub pid: Pid,
    pub status: ExitStatus,
    pub usage: Usage,
}

/// Waits until any child has ended.
pub fn wait_for_child() -> io::Result<EndedChild> {
    wait_with_flags(0)
}

/// Collects a child that has ended, if there is one. Fails if there are no children at all.
pub fn reap_child() -> io::Result<Option<EndedChild>> {
    const WNOHANG: c_int = 1;
    wait_with_flags(WNOHANG).map(|child| (child.pid != 0).then_some(child))
}

fn wait_with_flags(flags: c_int) -> io::Result<EndedChild> {
    let (mut status, mut fields) = (0, [0; 18]);
    // SAFETY: `struct rusage` is eighteen longs.
    let pid = checked(unsafe { wait4(-1, &mut status, flags, &mut fields) })?;
    let [user, user_micros, system, system_micros, peak_kilobytes, ..] =
        fields.map(|field| field as u64);
    let usage = Usage {
        cpu: Duration::from_secs(user + system)
            + Duration::from_micros(user_micros + system_micros),
        memory: peak_kilobytes * 1024,
    };
    Ok(EndedChild {
        pid,
        status: ExitStatus::from_raw(status),
        usage,
    })
}

pub fn own_process_group() -> Pid {
    // SAFETY: the call touches no memory.
    unsafe { getpgrp() }
}

/// Kills a process, or a process group if `pid` is negative. A process that is gone is no error.
pub fn kill_now(pid: Pid) {
    // SAFETY: the call touches no memory.
    unsafe { kill(pid, SIGKILL) };
}

fn checked(result: c_int) -> io::Result<c_int> {
    if result < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(result)
}

#[repr(C)]
struct PollFd {
    fd: c_int,
    events: c_short,
    returned_events: c_short,
}

extern "C" {
    fn fcntl(fd: c_int, request: c_int, ...) -> c_int;
    fn getpgrp() -> Pid;
    fn getrlimit(resource: c_int, limits: &mut [u64; 2]) -> c_int;
    fn kill(pid: Pid, signal: c_int) -> c_int;
    fn memfd_create(name: *const c_char, flags: c_uint) -> c_int;
    fn poll(requests: &mut PollFd, count: c_ulong, milliseconds: c_int) -> c_int;
    fn prctl(option: c_int, ...) -> c_int;
    fn setrlimit(resource: c_int, limits: &[u64; 2]) -> c_int;
    fn wait4(pid: Pid, status: &mut c_int, flags: c_int, usage: &mut [c_long; 18]) -> Pid;
}
