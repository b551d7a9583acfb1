//! The system calls that std does not offer, behind safe functions.

use std::ffi::{c_int, c_long, c_short, c_ulong};
use std::fs::File;
use std::io;
use std::marker::PhantomData;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use super::{Limits, Usage};

pub type Pid = c_int;

/// The other Unixes take their numbers from BSD.
pub(super) const IS_LINUX: bool = cfg!(target_os = "linux");

pub const SIGHUP: c_int = 1;
pub const SIGINT: c_int = 2;
pub const SIGILL: c_int = 4;
pub const SIGKILL: c_int = 9;
pub const SIGSEGV: c_int = 11;
pub const SIGTERM: c_int = 15;
pub const SIGCHLD: c_int = if IS_LINUX { 17 } else { 20 };
pub const SIGXCPU: c_int = 24;
pub const SIGXFSZ: c_int = 25;

/// The signal that ended a program. A shell reports its command's signal as 128 plus the number.
pub fn fatal_signal(status: ExitStatus) -> Option<c_int> {
    let reported = status.code().filter(|code| (129..160).contains(code));
    status.signal().or(reported.map(|code| code - 128))
}

/// Something to [`wait`] for. This is C's `struct pollfd`.
#[repr(C)]
pub struct Event<'a> {
    fd: c_int,
    wanted: c_short,
    happened: c_short,
    borrowed: PhantomData<BorrowedFd<'a>>,
}

impl<'a> Event<'a> {
    /// A read from `fd` would not block.
    pub fn readable(fd: &'a impl AsFd) -> Event<'a> {
        const POLLIN: c_short = 1;
        Event::new(fd.as_fd(), POLLIN)
    }

    /// A write to `fd` would not block.
    pub fn writable(fd: &'a impl AsFd) -> Event<'a> {
        const POLLOUT: c_short = 4;
        Event::new(fd.as_fd(), POLLOUT)
    }

    fn new(fd: BorrowedFd<'a>, wanted: c_short) -> Event<'a> {
        Event {
            fd: fd.as_raw_fd(),
            wanted,
            happened: 0,
            borrowed: PhantomData,
        }
    }
}

/// Sleeps until one of `events` happens, a signal comes or the time is up. Returns whether one happened.
pub fn wait<'a>(
    events: impl IntoIterator<Item = Event<'a>>,
    timeout: Duration,
) -> io::Result<bool> {
    let mut events = Vec::from_iter(events);
    let milliseconds = c_int::try_from(timeout.as_micros().div_ceil(1000)).unwrap_or(c_int::MAX);
    // SAFETY: the pointer and the count are those of one vector.
    match checked(unsafe { poll(events.as_mut_ptr(), events.len() as c_ulong, milliseconds) }) {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(false),
        count => Ok(count? > 0),
    }
}

pub fn is_readable(fd: &impl AsFd) -> io::Result<bool> {
    wait([Event::readable(fd)], Duration::ZERO)
}

/// Makes reads and writes on this end of a pipe fail where they would block.
pub fn set_nonblocking(fd: &impl AsFd) -> io::Result<()> {
    const F_SETFL: c_int = 4;
    const O_NONBLOCK: c_int = if IS_LINUX { 0o4000 } else { 4 };
    // SAFETY: this request touches no memory.
    checked(unsafe { fcntl(fd.as_fd().as_raw_fd(), F_SETFL, O_NONBLOCK) }).map(drop)
}

/// An empty file that lives in memory. It takes far less time to make than one on a disk.
#[cfg(target_os = "linux")]
pub fn memory_file() -> Option<File> {
    use std::ffi::{c_char, c_uint};
    use std::os::fd::FromRawFd;
    const MFD_CLOEXEC: c_uint = 1;
    extern "C" {
        fn memfd_create(name: *const c_char, flags: c_uint) -> c_int;
    }
    // SAFETY: the name ends in a zero byte.
    let fd = checked(unsafe { memfd_create(c"judge".as_ptr(), MFD_CLOEXEC) }).ok()?;
    // SAFETY: the descriptor is new, so nothing else owns it.
    Some(unsafe { File::from_raw_fd(fd) })
}

#[cfg(not(target_os = "linux"))]
pub fn memory_file() -> Option<File> {
    None
}

/// Turns `WouldBlock` into `None`.
pub fn unless_blocked<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
        result => result.map(Some),
    }
}

/// What the kernel can limit. These are C's `RLIMIT_` constants.
#[derive(Clone, Copy)]
pub(super) enum Rlimit {
    Cpu = 0,
    FileSize = 1,
    Stack = 3,
    Core = 4,
    OpenFiles = if IS_LINUX { 7 } else { 8 },
    AddressSpace = if IS_LINUX { 9 } else { 5 },
}

/// Has the kernel hold this process to `limits`. It makes only system calls, so it may follow a fork.
pub(super) fn set_limits(limits: Limits) -> io::Result<()> {
    let address_space = limits.counts_address_space.then_some(limits.memory);
    let wanted = [
        // The kernel counts whole seconds, so this only backs up the tool's own, closer watch.
        (Rlimit::Cpu, limits.cpu.as_secs() + 2),
        (Rlimit::FileSize, limits.output),
        (Rlimit::Stack, limits.stack.map_or(limits.memory, u64::from)),
        (Rlimit::Core, 0),
        (Rlimit::AddressSpace, address_space.unwrap_or(u64::MAX)),
    ];
    wanted
        .into_iter()
        .try_for_each(|(resource, wanted)| change_limit(resource, |_| wanted))
}

/// Lets this process have `count` files open, as far as the system allows that.
pub fn allow_open_files(count: u64) {
    // A failure is ignored, because the present limit may well be enough.
    let _ = change_limit(Rlimit::OpenFiles, |current| current.max(count));
}

/// The most of `resource` that a program of this process can be given.
pub(super) fn hard_limit(resource: Rlimit) -> u64 {
    soft_and_hard_limit(resource).map_or(u64::MAX, |[_, hard]| hard)
}

/// Changes a soft limit, up to the hard one.
fn change_limit(resource: Rlimit, change: impl Fn(u64) -> u64) -> io::Result<()> {
    let [soft, hard] = soft_and_hard_limit(resource)?;
    // SAFETY: `struct rlimit` is two 64-bit numbers.
    checked(unsafe { setrlimit(resource as c_int, &[change(soft).min(hard), hard]) }).map(drop)
}

fn soft_and_hard_limit(resource: Rlimit) -> io::Result<[u64; 2]> {
    let mut limits = [0; 2];
    // SAFETY: `struct rlimit` is two 64-bit numbers.
    checked(unsafe { getrlimit(resource as c_int, &mut limits) }).map(|_| limits)
}

/// Makes this process the parent of any descendant that loses its own. Only Linux can.
pub(super) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    {
        const PR_SET_CHILD_SUBREAPER: c_int = 36;
        extern "C" {
            fn prctl(option: c_int, ...) -> c_int;
        }
        // SAFETY: this option touches no memory.
        unsafe { prctl(PR_SET_CHILD_SUBREAPER, 1 as c_ulong) };
    }
}

pub(super) enum Reaped {
    Child(Pid, ExitStatus, Usage),
    AllRunning,
    NoChildren,
}

/// Collects a child that has ended, without waiting for one.
pub(super) fn reap() -> Reaped {
    const WNOHANG: c_int = 1;
    let (mut status, mut fields) = (0, [0; 18]);
    // SAFETY: `struct rusage` is eighteen longs.
    let pid = unsafe { wait4(-1, &mut status, WNOHANG, &mut fields) };
    let [user, user_micros, system, system_micros, peak, ..] = fields.map(|field| field as u64);
    // On macOS the microseconds are an `int`, and padding.
    let micros = u64::from(user_micros as u32 + system_micros as u32);
    let usage = Usage {
        cpu: Duration::from_secs(user + system) + Duration::from_micros(micros),
        memory: peak * if cfg!(target_os = "macos") { 1 } else { 1024 },
    };
    match pid {
        ..0 => Reaped::NoChildren,
        0 => Reaped::AllRunning,
        _ => Reaped::Child(pid, ExitStatus::from_raw(status), usage),
    }
}

pub(super) fn own_process_group() -> Pid {
    // SAFETY: the call touches no memory.
    unsafe { getpgrp() }
}

/// Kills a process, or a process group if `pid` is negative. A process that is gone is no error.
pub(super) fn kill_now(pid: Pid) {
    // SAFETY: the call touches no memory.
    unsafe { kill(pid, SIGKILL) };
}

pub(super) fn checked<T: Default + PartialOrd>(result: T) -> io::Result<T> {
    match result < T::default() {
        true => Err(io::Error::last_os_error()),
        false => Ok(result),
    }
}

extern "C" {
    fn fcntl(fd: c_int, request: c_int, ...) -> c_int;
    fn getpgrp() -> Pid;
    fn getrlimit(resource: c_int, limits: &mut [u64; 2]) -> c_int;
    fn kill(pid: Pid, signal: c_int) -> c_int;
    fn poll(events: *mut Event, count: c_ulong, milliseconds: c_int) -> c_int;
    fn setrlimit(resource: c_int, limits: &[u64; 2]) -> c_int;
    fn wait4(pid: Pid, status: &mut c_int, flags: c_int, usage: &mut [c_long; 18]) -> Pid;
}
