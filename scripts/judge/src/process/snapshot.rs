//! Reads from Linux's `/proc` what a running program's processes use, and what they wait for.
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
    /// A pipe can wake the program, but so can other things: it polls, or has other threads.
    PartlyAtPipe,
    /// The program waits for something else, or the system does not say for what.
    Sleeping,
}

#[derive(PartialEq)]
enum ThreadState {
    Working,
    AtPipe,
    Polling,
    /// The thread waits for a child or for another thread, with no timeout.
    Dependent,
    Sleeping,
}

/// Covers all descendants of `launcher`. A kernel that does not list children shows only `first`.
pub fn take(launcher: Pid, first: Pid) -> ProcessSnapshot {
    let (mut usage, mut stack, mut states) = (Usage::default(), 0, Vec::new());
    let mut tree = Vec::from_iter(children(launcher).filter(|&pid| pid != first));
    tree.push(first);
    while let Some(pid) = tree.pop() {
        let folder = folder_of(pid);
        let (stat, status) = (read(&folder, "stat"), read(&folder, "status"));
        // These fields are the user and system time of the process and of the children that it
        // reaped.
        let times = fields(&stat).skip(11).take(4);
        usage.include(Usage {
            cpu: CLOCK_TICK * times.filter_map(|ticks| ticks.parse::<u32>().ok()).sum(),
            memory: bytes(&status, "\nVmRSS:").unwrap_or(0),
        });
        stack = stack.max(bytes(&status, "\nVmStk:").unwrap_or(0));
        states.extend(threads(pid).filter_map(|thread| state_of(&thread)));
        tree.extend(children(pid));
    }
    use ThreadState::{AtPipe, Polling, Sleeping, Working};
    let activity = match [Working, Polling, AtPipe, Sleeping].map(|it| states.contains(&it)) {
        [true, ..] => Activity::Working,
        [_, true, ..] | [_, _, true, true] => Activity::PartlyAtPipe,
        [_, _, true, false] => Activity::AtPipe,
        // With no live thread left, the launcher is about to report the program's exit.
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

/// Returns `None` for a dead thread.
fn state_of(thread: &Path) -> Option<ThreadState> {
    // The file has the number of the system call, and then its arguments.
    let has_timeout = || read(thread, "syscall").split(' ').nth(4) != Some("0x0");
    Some(match fields(&read(thread, "stat")).next()? {
        "Z" | "X" => return None,
        "R" => ThreadState::Working,
        // This state means waiting for the disk, except in the parent of a `vfork`.
        "D" if read(thread, "children").is_empty() => ThreadState::Working,
        _ => match read(thread, "wchan") {
            wchan if wchan.contains("pipe_") => ThreadState::AtPipe,
            wchan if wchan.contains("poll") || wchan.contains("select") => ThreadState::Polling,
            wchan if wchan == "do_wait" => ThreadState::Dependent,
            wchan if wchan.contains("futex") && !has_timeout() => ThreadState::Dependent,
            _ => ThreadState::Sleeping,
        },
    })
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder_of(pid).join("task")).into_iter();
    entries.flatten().flatten().map(|entry| entry.path())
}

fn folder_of(pid: Pid) -> PathBuf {
    format!("/proc/{pid}").into()
}

/// A process's name need not be UTF-8: it is cut at 15 bytes.
fn read(folder: &Path, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(folder.join(name)).unwrap_or_default()).into_owned()
}

/// The fields of `stat` after the process's name, which may itself hold spaces and brackets.
fn fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit(')').take(1).flat_map(str::split_whitespace)
}

fn bytes(status: &str, key: &str) -> Option<u64> {
    let kilobytes = status.split_once(key)?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * 1024)
}
