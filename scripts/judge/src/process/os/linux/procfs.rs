//! Reads from Linux's `/proc` what a running program's processes use, and what they wait for.
//!
//! Processes come and go meanwhile, so a file that cannot be read is skipped, unless the machine is
//! short of something.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::calls::Pid;
use super::faults::SHORTAGES;
use crate::process::os::{Activity, Sample};
use crate::process::Usage;

/// The unit of the times in `stat`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

#[derive(PartialEq)]
enum ThreadState {
    Working,
    AtPipe,
    /// The thread polls, or the system does not say what it waits for.
    Polling,
    /// The thread waits for a child or for another thread, with no timeout.
    Dependent,
    Sleeping,
}

/// Covers all descendants of `launcher`. A kernel that does not list children shows only `program`.
pub fn sample(launcher: Pid, program: Pid) -> io::Result<Sample> {
    let (mut usage, mut stack, mut states) = (Usage::default(), 0, Vec::new());
    let mut tree = children(launcher)?;
    tree.retain(|&pid| pid != program);
    tree.push(program);
    while let Some(pid) = tree.pop() {
        let folder = folder_of(pid);
        let (stat, status) = (read(&folder, "stat")?, read(&folder, "status")?);
        // These fields are the user and system time of the process and of the children that it
        // reaped.
        let times = fields(&stat).skip(11).take(4);
        usage.include(Usage {
            cpu: CLOCK_TICK * times.filter_map(|ticks| ticks.parse::<u32>().ok()).sum(),
            memory: bytes(&status, "\nVmRSS:").unwrap_or(0),
        });
        stack = stack.max(bytes(&status, "\nVmStk:").unwrap_or(0));
        for thread in threads(pid)? {
            states.extend(state_of(&thread)?);
        }
        tree.extend(children(pid)?);
    }
    let has = |state: ThreadState| states.contains(&state);
    // With no live thread, the launcher is about to report the program's exit.
    let activity = if states.is_empty() || has(ThreadState::Working) {
        Activity::Working
    } else if has(ThreadState::Polling) || has(ThreadState::AtPipe) && has(ThreadState::Sleeping) {
        Activity::MaybeAtPipe
    } else if has(ThreadState::AtPipe) {
        Activity::AtPipe
    } else {
        Activity::Sleeping
    };
    Ok(Sample {
        usage,
        stack,
        activity,
    })
}

pub fn children(pid: Pid) -> io::Result<Vec<Pid>> {
    let mut children = Vec::new();
    for thread in threads(pid)? {
        let list = read(&thread, "children")?;
        children.extend(list.split_whitespace().flat_map(str::parse::<Pid>));
    }
    Ok(children)
}

/// Returns `None` for a dead thread.
fn state_of(thread: &Path) -> io::Result<Option<ThreadState>> {
    // The file has the number of the system call, and then its arguments.
    let has_timeout = || read(thread, "syscall").map(|call| call.split(' ').nth(4) != Some("0x0"));
    Ok(Some(match fields(&read(thread, "stat")?).next() {
        None | Some("Z" | "X") => return Ok(None),
        Some("R") => ThreadState::Working,
        // This state means waiting for the disk, except in the parent of a `vfork`.
        Some("D") if read(thread, "children")?.is_empty() => ThreadState::Working,
        _ => match read(thread, "wchan")? {
            wchan if wchan.is_empty() || wchan == "0" => ThreadState::Polling,
            wchan if wchan.contains("pipe_") => ThreadState::AtPipe,
            wchan if wchan.contains("poll") || wchan.contains("select") => ThreadState::Polling,
            wchan if wchan == "do_wait" => ThreadState::Dependent,
            wchan if wchan.contains("futex") && !has_timeout()? => ThreadState::Dependent,
            _ => ThreadState::Sleeping,
        },
    }))
}

fn threads(pid: Pid) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder_of(pid).join("task"));
    empty_if_gone(entries.map(|entries| entries.flatten().map(|entry| entry.path()).collect()))
}

fn folder_of(pid: Pid) -> PathBuf {
    format!("/proc/{pid}").into()
}

/// A process's name need not be UTF-8: it is cut at 15 bytes.
fn read(folder: &Path, name: &str) -> io::Result<String> {
    let bytes = empty_if_gone(fs::read(folder.join(name)))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn empty_if_gone<T>(result: io::Result<Vec<T>>) -> io::Result<Vec<T>> {
    let is_shortage = |errno: i32| SHORTAGES.contains(&errno);
    match result {
        Err(error) if !error.raw_os_error().is_some_and(is_shortage) => Ok(Vec::new()),
        result => result,
    }
}

/// The fields of `stat` after the process's name, which may itself hold spaces and brackets.
fn fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit(')').take(1).flat_map(str::split_whitespace)
}

fn bytes(status: &str, key: &str) -> Option<u64> {
    let kilobytes = status.split_once(key)?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * 1024)
}
