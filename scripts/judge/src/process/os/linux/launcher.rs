//! The launcher: a second, nearly empty process of this tool, which starts one program and cleans up
//! after it.
//!
//! Linux starts a child's peak memory from that of the process that forked it, so only a small parent
//! measures right. The launcher also adopts whatever the program leaves behind, and kills it.
//!
//! Its orders are its arguments. It inherits the program's streams, and one more file, the lifeline.
//! There it writes a [`Report`]. When the tool closes the lifeline, or dies, it kills the program.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Command, ExitStatus};
use std::sync::Arc;
use std::time::Duration;
use std::{env, thread};

use super::calls::{self, Pid, Rlimit};
use super::{procfs, signals};
use crate::process::{Limits, Usage};

pub const FLAG: &str = "--as-launcher";

/// The arguments are the lifeline, the process group, a limit for each of these, and the command line.
const RLIMITS: [Rlimit; 4] = [
    Rlimit::Cpu,
    Rlimit::FileSize,
    Rlimit::Stack,
    Rlimit::AddressSpace,
];

/// A process that outlives SIGKILL for this long is stuck in the kernel, or belongs to another user.
const KILL_TIMEOUT: Duration = Duration::from_secs(5);

/// What the launcher has said so far, in lines such as these:
///
/// ```text
/// started PID
/// ended STATUS MICROSECONDS BYTES
/// failed ERRNO
/// ```
#[derive(Default)]
pub struct Report {
    pub pid: Option<Pid>,
    pub result: Option<io::Result<(ExitStatus, Usage)>>,
}

impl Report {
    pub fn parse(text: &str) -> Report {
        let mut report = Report::default();
        for (word, rest) in text.lines().filter_map(|line| line.split_once(' ')) {
            let numbers: Vec<u64> = rest.split(' ').flat_map(str::parse).collect();
            match (word, &numbers[..]) {
                ("started", &[pid]) => report.pid = Some(pid as Pid),
                ("ended", &[status, cpu, memory]) => {
                    let usage = Usage {
                        cpu: Duration::from_micros(cpu),
                        memory,
                    };
                    report.result = Some(Ok((ExitStatus::from_raw(status as i32), usage)));
                }
                ("failed", &[errno]) => {
                    report.result = Some(Err(io::Error::from_raw_os_error(errno as i32)))
                }
                _ => {}
            }
        }
        report
    }
}

/// The command that starts a launcher. `lifeline` must stay open until it has been spawned.
pub fn command(
    lifeline: &impl AsRawFd,
    group: Pid,
    limits: Limits,
    command_line: &[OsString],
) -> Command {
    // Unlike the tool's own path, this link works even if Cargo has replaced the file meanwhile.
    let mut command = Command::new("/proc/self/exe");
    let lifeline = lifeline.as_raw_fd();
    command
        .arg0("judge")
        .args([FLAG, &lifeline.to_string(), &group.to_string()]);
    command.args(RLIMITS.map(|resource| resource.value_for(limits).to_string()));
    command.args(command_line);
    // SAFETY: the hook makes only a system call, which is allowed between fork and exec.
    unsafe { command.pre_exec(move || calls::close_on_exec(lifeline, false)) };
    command
}

pub fn main() -> ! {
    let mut arguments = env::args_os().skip(2);
    let mut number = || arguments.next()?.to_str()?.parse::<u64>().ok();
    let (Some(lifeline @ 3..), Some(group), limits) =
        (number(), number(), RLIMITS.map(|_| number()))
    else {
        process::exit(2)
    };
    // SAFETY: the tool has left this descriptor open for the launcher alone.
    let lifeline = Arc::new(unsafe { File::from_raw_fd(lifeline as RawFd) });
    let mut program = Command::new(arguments.next().unwrap_or_default());
    program.args(arguments).process_group(group as Pid);
    let set_limits = move || {
        for (resource, limit) in RLIMITS.into_iter().zip(limits) {
            calls::change_limit(resource, |present| limit.unwrap_or(present))?;
        }
        calls::change_limit(Rlimit::Core, |_| 0)
    };
    // SAFETY: the hook makes only system calls, which is allowed between fork and exec.
    unsafe { program.pre_exec(set_limits) };

    let result = match supervise(program, &lifeline) {
        Ok((status, Usage { cpu, memory })) => {
            format!("ended {} {} {memory}\n", status.into_raw(), cpu.as_micros())
        }
        Err(cause) => format!("failed {}\n", cause.raw_os_error().unwrap_or_default()),
    };
    // If this fails, the tool has gone.
    let _ = lifeline.as_ref().write_all(result.as_bytes());
    process::exit(0)
}

fn supervise(mut program: Command, lifeline: &Arc<File>) -> io::Result<(ExitStatus, Usage)> {
    // `pkill judge` must end only the tool, so that the program is still killed.
    signals::survive(&signals::REQUESTS_TO_END);
    calls::close_on_exec(lifeline.as_raw_fd(), true)?;
    calls::adopt_orphans();
    let pid = program.spawn()?.id() as Pid;
    let _ = lifeline
        .as_ref()
        .write_all(format!("started {pid}\n").as_bytes());
    // The other end of a pipe must notice if the program closes its own.
    for stream in 0..3 {
        // SAFETY: the launcher uses none of its standard streams.
        drop(unsafe { OwnedFd::from_raw_fd(stream) });
    }

    let lifeline = Arc::clone(lifeline);
    let watcher = thread::Builder::new().spawn(move || {
        let _ = lifeline.as_ref().read(&mut [0]);
        calls::kill_now(pid);
        thread::sleep(KILL_TIMEOUT);
        process::exit(1)
    });
    let mut usage = Usage::default();
    let status = watcher.and_then(|_| wait_for(pid, &mut usage));
    calls::kill_now(-pid);
    kill_leftovers(&mut usage)?;
    Ok((status?, usage))
}

/// Adds to `usage` that of the program, and of the orphans that end before it.
fn wait_for(program: Pid, usage: &mut Usage) -> io::Result<ExitStatus> {
    loop {
        let child = calls::wait_for_child()?;
        usage.include(child.usage);
        if child.pid == program {
            return Ok(child.status);
        }
    }
}

/// A process that has left the program's group becomes a child of this one once its parent is dead.
fn kill_leftovers(usage: &mut Usage) -> io::Result<()> {
    const PAUSE: Duration = Duration::from_millis(1);
    let mut waited = Duration::ZERO;
    while waited < KILL_TIMEOUT {
        match calls::reap_child() {
            Ok(Some(child)) => usage.include(child.usage),
            Ok(None) => {
                procfs::children(process::id() as Pid)?
                    .into_iter()
                    .for_each(calls::kill_now);
                thread::sleep(PAUSE);
                waited += PAUSE;
            }
            Err(_no_children) => return Ok(()),
        }
    }
    process::exit(1)
}
