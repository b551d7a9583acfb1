//! Runs a program under limits, measures it, and leaves nothing of it running.

use std::ffi::{c_int, c_long};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::Once;
use std::time::{Duration, Instant};
use std::{fmt, fs, io, thread};

use super::error::{error, Result};

/// The most programs that may run at once.
pub const MOST_AT_ONCE: usize = 256;
pub const MEGABYTE: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    /// CPU time. A program that only waits is stopped after twice this and a second.
    pub time: Duration,
    /// Resident bytes. The stack may take all of them.
    pub memory: u64,
    /// Bytes in any file that the program writes.
    pub output: u64,
}

pub struct Ended {
    pub status: ExitStatus,
    pub exceeded: Option<Limit>,
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    CpuTime,
    WallTime,
    Memory,
    Output,
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Limit::CpuTime => "CPU time",
            Limit::WallTime => "wall time",
            Limit::Memory => "memory",
            Limit::Output => "output",
        })
    }
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Peak resident bytes. Linux starts this count from the heap of the process that forked.
    pub memory: u64,
}

/// Runs `command` to its end, in a process group of its own that is killed afterwards.
pub fn run(mut command: Command, limits: Limits) -> Result<Ended> {
    let program = command.get_program().to_string_lossy().into_owned();
    // SAFETY: the hook makes only system calls, which is allowed between fork and exec.
    unsafe { command.pre_exec(move || set_limits(limits)) };
    let child = command.process_group(0).spawn();
    let pid = child
        .map_err(|cause| error!("cannot start `{program}`: {cause}"))?
        .id() as c_int;

    let group = Group::register(pid);
    let (finish, finished) = mpsc::channel();
    let (waited, stopped) = thread::scope(|scope| {
        let watchdog = scope.spawn(move || watch(pid, limits, &finished));
        let waited = wait(pid);
        drop(finish);
        (waited, watchdog.join().unwrap_or_default())
    });
    drop(group);

    let (status, mut usage) =
        waited.map_err(|cause| error!("cannot wait for `{program}`: {cause}"))?;
    let (stopped_for, seen) = stopped.unzip();
    // A child that is killed along with its parent is missing from the kernel's count.
    usage.memory = usage.memory.max(seen.unwrap_or(0));
    let exceeded = match status.signal() {
        Some(SIGXFSZ) => Some(Limit::Output),
        Some(SIGXCPU) => Some(Limit::CpuTime),
        _ if usage.memory > limits.memory => Some(Limit::Memory),
        _ if usage.cpu > limits.time => Some(Limit::CpuTime),
        _ => stopped_for,
    };
    Ok(Ended {
        status,
        exceeded,
        usage,
    })
}

/// Enforces the limits that the kernel cannot: wall time and resident memory. Gives the limit for
/// which it stopped the program, if it did, and the memory that it saw then.
fn watch(pid: c_int, limits: Limits, finished: &Receiver<()>) -> Option<(Limit, u64)> {
    let deadline = Instant::now() + 2 * limits.time + Duration::from_secs(1);
    while finished.recv_timeout(Duration::from_millis(10)) == Err(RecvTimeoutError::Timeout) {
        let memory = resident_bytes(pid).unwrap_or(0);
        let limit = if memory > limits.memory {
            Limit::Memory
        } else if Instant::now() > deadline {
            Limit::WallTime
        } else {
            continue;
        };
        kill_group(pid);
        return Some((limit, memory));
    }
    None
}

/// The most that a process or any of its descendants holds: under `--run`, the first is a shell.
fn resident_bytes(pid: c_int) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let (_, rest) = status.split_once("VmRSS:")?;
    let own = rest.split_whitespace().next()?.parse::<u64>().ok()? * 1024;
    let children =
        fs::read_to_string(format!("/proc/{pid}/task/{pid}/children")).unwrap_or_default();
    let theirs = children
        .split_whitespace()
        .filter_map(|child| resident_bytes(child.parse().ok()?));
    Some(theirs.fold(own, u64::max))
}

fn set_limits(limits: Limits) -> io::Result<()> {
    for (resource, wanted) in [
        (RLIMIT_CPU, limits.time.as_secs() + 1),
        (RLIMIT_FSIZE, limits.output + 1),
        (RLIMIT_STACK, limits.memory),
        (RLIMIT_CORE, 0),
    ] {
        let mut soft_and_hard = [0; 2];
        // SAFETY: `struct rlimit` is two 64-bit numbers.
        let failed = unsafe {
            getrlimit(resource, &mut soft_and_hard) != 0
                || setrlimit(resource, &[wanted.min(soft_and_hard[1]), soft_and_hard[1]]) != 0
        };
        if failed {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}

fn wait(pid: c_int) -> io::Result<(ExitStatus, Usage)> {
    let (mut status, mut fields) = (0, [0; 18]);
    // SAFETY: `struct rusage` is eighteen longs.
    while unsafe { wait4(pid, &mut status, 0, &mut fields) } != pid {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let field = |index: usize| fields[index] as u64;
    let usage = Usage {
        cpu: Duration::from_micros((field(0) + field(2)) * 1_000_000 + field(1) + field(3)),
        memory: field(4) * if cfg!(target_os = "macos") { 1 } else { 1024 },
    };
    Ok((ExitStatus::from_raw(status), usage))
}

/// The running groups, or zeros. Ctrl-C does not reach them, so a handler has to.
static GROUPS: [AtomicI32; MOST_AT_ONCE] = [const { AtomicI32::new(0) }; MOST_AT_ONCE];

/// A process group that dies on drop, or when this process is told to end.
struct Group {
    id: c_int,
    slot: Option<&'static AtomicI32>,
}

impl Group {
    fn register(id: c_int) -> Group {
        static HANDLERS: Once = Once::new();
        HANDLERS.call_once(|| {
            for number in [SIGHUP, SIGINT, SIGTERM] {
                // SAFETY: the handler uses only atomics and system calls. A signal that was
                // ignored, as under nohup, stays so.
                unsafe {
                    if signal(number, kill_groups_and_die as *const () as usize) == SIG_IGN {
                        signal(number, SIG_IGN);
                    }
                }
            }
        });
        let claim = |slot: &&AtomicI32| {
            slot.compare_exchange(0, id, Ordering::SeqCst, Ordering::SeqCst)
                .is_ok()
        };
        Group {
            id,
            slot: GROUPS.iter().find(claim),
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        kill_group(self.id);
        if let Some(slot) = self.slot {
            slot.store(0, Ordering::SeqCst);
        }
    }
}

extern "C" fn kill_groups_and_die(number: c_int) {
    let groups = GROUPS.iter().map(|slot| slot.load(Ordering::SeqCst));
    groups.filter(|&id| id != 0).for_each(kill_group);
    // SAFETY: neither call touches memory.
    unsafe {
        signal(number, SIG_DFL);
        raise(number);
    }
}

fn kill_group(id: c_int) {
    // SAFETY: the call touches no memory.
    unsafe { kill(-id, SIGKILL) };
}

const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
const SIGKILL: c_int = 9;
const SIGTERM: c_int = 15;
const SIGXCPU: c_int = 24;
const SIGXFSZ: c_int = 25;
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;
const RLIMIT_CPU: c_int = 0;
const RLIMIT_FSIZE: c_int = 1;
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;

extern "C" {
    fn getrlimit(resource: c_int, limits: &mut [u64; 2]) -> c_int;
    fn setrlimit(resource: c_int, limits: &[u64; 2]) -> c_int;
    fn wait4(pid: c_int, status: &mut c_int, flags: c_int, usage: &mut [c_long; 18]) -> c_int;
    fn kill(pid: c_int, number: c_int) -> c_int;
    fn raise(number: c_int) -> c_int;
    fn signal(number: c_int, handler: usize) -> usize;
}
