//! What a running program's processes use and do, by Linux's `/proc`.
//!
//! Processes come and go meanwhile, so a file that cannot be read is skipped. Without `/proc` a program
//! seems to sleep and use nothing, and is held to its other limits only when it ends.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::system::Pid;
use super::Usage;

/// The unit of the times in `stat`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

pub struct ProcessSnapshot {
    /// The memory is that of this moment.
    pub usage: Usage,
    /// The largest main stack, in bytes.
    pub stack: u64,
    pub activity: Activity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    /// It runs, or would if a core or the disk were free.
    Working,
    /// Only the other end of a pipe can wake it.
    AtPipe,
    /// A pipe can wake it, but so can other things: it polls, or has a garbage collector's threads.
    PartlyAtPipe,
    /// It waits for anything else, or the system does not say for what.
    Sleeping,
}

#[derive(PartialEq)]
enum ThreadState {
    Working,
    AtPipe,
    Polling,
    /// It waits for a child or for another thread, with no timeout.
    Dependent,
    Sleeping,
}

/// Covers all descendants of `launcher`. A kernel that does not list children shows only `first`.
pub fn take(launcher: Pid, first: Pid) -> ProcessSnapshot {
    let (mut usage, mut stack, mut states) = (Usage::default(), 0, Vec::new());
    let mut tree = Vec::from_iter(
        children(launcher)
            .filter(|&pid| pid != first)
            .chain([first]),
    );
    while let Some(pid) = tree.pop() {
        let folder = folder_of(pid);
        let (stat, status) = (read(&folder, "stat"), read(&folder, "status"));
        // Its own user and system time, and those of the children that it has waited for.
        let times = fields(&stat).skip(11).take(4);
        usage.include(Usage {
            cpu: CLOCK_TICK * times.filter_map(|ticks| ticks.parse::<u32>().ok()).sum(),
            memory: bytes(&status, "\nVmRSS:").unwrap_or(0),
        });
        stack = stack.max(bytes(&status, "\nVmStk:").unwrap_or(0));
        states.extend(threads(pid).filter_map(|thread| state_of(&thread)));
        tree.extend(children(pid));
    }
    let kinds = [
        ThreadState::Working,
        ThreadState::Polling,
        ThreadState::AtPipe,
        ThreadState::Sleeping,
    ];
    let activity = match kinds.map(|kind| states.contains(&kind)) {
        [true, ..] => Activity::Working,
        [_, true, ..] | [_, _, true, true] => Activity::PartlyAtPipe,
        [_, _, true, false] => Activity::AtPipe,
        // Its end is about to be reported.
        _ if states.is_empty() && folder_of(launcher).exists() => Activity::Working,
        _ => Activity::Sleeping,
    };
    ProcessSnapshot {
        usage,
        stack,
        activity,
    }
}

pub fn children(pid: Pid) -> impl Iterator<Item = Pid> {
    threads(pid).flat_map(|thread| {
        let list = read(&thread, "children");
        Vec::from_iter(list.split_whitespace().filter_map(|pid| pid.parse().ok()))
    })
}

/// `None` for a thread that is dead.
fn state_of(thread: &Path) -> Option<ThreadState> {
    Some(match fields(&read(thread, "stat")).next()? {
        "Z" | "X" => return None,
        "R" => ThreadState::Working,
        // It waits for the disk, unless it is a parent in `vfork`.
        "D" if read(thread, "children").is_empty() => ThreadState::Working,
        _ => match read(thread, "wchan") {
            wchan if wchan.contains("pipe_") => ThreadState::AtPipe,
            wchan if wchan.contains("poll") || wchan.contains("select") => ThreadState::Polling,
            wchan if wchan == "do_wait" => ThreadState::Dependent,
            // After the call's number come its arguments, of which the fourth is the timeout.
            wchan
                if wchan.contains("futex")
                    && read(thread, "syscall").split(' ').nth(4) == Some("0x0") =>
            {
                ThreadState::Dependent
            }
            _ => ThreadState::Sleeping,
        },
    })
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder_of(pid).join("task"))
        .into_iter()
        .flatten();
    entries.flatten().map(|entry| entry.path())
}

fn folder_of(pid: Pid) -> PathBuf {
    format!("/proc/{pid}").into()
}

/// A process's name need not be UTF-8: it is cut at 15 bytes.
fn read(folder: &Path, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(folder.join(name)).unwrap_or_default()).into_owned()
}

/// Those after the process's name, which may itself hold spaces and brackets.
fn fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit(')')
        .next()
        .unwrap_or_default()
        .split_whitespace()
}

fn bytes(status: &str, key: &str) -> Option<u64> {
    let kilobytes = status.split_once(key)?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * 1024)
}
