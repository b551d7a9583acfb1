//! The tool's handle on a program.
//!
//! The program joins the process group of a guard, which is a shell that waits for the end of a pipe from
//! the tool and then kills that group. So the program ends even if the tool is killed.

use std::io::{self, PipeReader, PipeWriter};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::Mutex;
use std::time::Duration;

use super::calls::{self, EndedChild, Pid, Rlimit};
use super::libproc;
use crate::base::{threads, Result};
use crate::process::os::{command, readings, Sample, Streams};
use crate::process::{run_error, Invocation, Limits, Usage};

/// The stack is set in the executable. Address space cannot be limited, since any process reserves gigabytes.
pub const RLIMITS: [Rlimit; 3] = [Rlimit::Cpu, Rlimit::FileSize, Rlimit::Core];

/// macOS marks a pipe as close-on-exec only after making it. A program that started in between would
/// inherit it, and keep it open.
pub static INHERITANCE: Mutex<()> = Mutex::new(());

pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let _turn = INHERITANCE.lock();
    io::pipe()
}

/// Dropping this kills the program and all that it has started.
pub struct Process {
    /// The program's processes that were alive at the last sample, even those that have left its group.
    members: Vec<Pid>,
    /// A program in the foreground has no guard, because only the tool's own group may read the terminal.
    guard: Option<Child>,
    ended: Receiver<io::Result<EndedChild>>,
}

impl Process {
    pub fn start(invocation: &Invocation, limits: Limits, streams: Streams) -> Result<Process> {
        let is_redirected = matches!(streams, Streams::Redirected { .. });
        let mut command = command::prepare(invocation, limits, streams)?;
        command.args(&invocation.command_line[1..]);
        let set_limit =
            move |resource: Rlimit| calls::change_limit(resource, |_| resource.value_for(limits));
        // SAFETY: the hook makes only system calls, which is allowed between fork and exec.
        unsafe { command.pre_exec(move || RLIMITS.into_iter().try_for_each(set_limit)) };

        let _turn = INHERITANCE.lock();
        let guard = is_redirected.then(start_guard).transpose();
        let guard = guard.map_err(run_error)?;
        if let Some(guard) = &guard {
            command.process_group(guard.id() as Pid);
        }
        let (sender, ended) = mpsc::channel();
        let mut process = Process {
            members: Vec::new(),
            guard,
            ended,
        };
        let child = command
            .spawn()
            .map_err(|cause| invocation.start_error(cause))?;
        let pid = child.id() as Pid;
        process.members.push(pid);
        threads::detach(move || sender.send(calls::wait_for(pid, 0)))?;
        Ok(process)
    }

    pub fn sample(&mut self) -> io::Result<Sample> {
        self.find_members();
        let read = |&pid: &Pid| Some((pid, libproc::read(pid)?));
        let (pids, alive): (Vec<_>, Vec<_>) = self.members.iter().filter_map(read).unzip();
        self.members = pids;
        Ok(readings::sample(&alive, &libproc::timebase()))
    }

    /// Kills the program, with all that it has started. [`wait`](Self::wait) tells when it has ended.
    pub fn kill(&mut self) {
        self.find_members();
        self.members.drain(..).for_each(calls::kill_now);
        if let Some(mut guard) = self.guard.take() {
            calls::kill_now(-(guard.id() as Pid));
            let _ = guard.wait();
        }
    }

    /// Waits for up to `timeout`. Returns the status and what the program has used, once it has ended.
    pub fn wait(&mut self, timeout: Duration) -> Result<Option<(ExitStatus, Usage)>> {
        let Ok(ended) = self.ended.recv_timeout(timeout) else {
            return Ok(None);
        };
        let EndedChild { pid, status, usage } = ended.map_err(run_error)?;
        self.members.retain(|&member| member != pid);
        self.kill();
        Ok(Some((status, usage)))
    }

    /// Searches both the group and each member's children, because a process can leave its group or lose
    /// its parent.
    fn find_members(&mut self) {
        if let Some(guard) = self.guard.as_ref().map(|guard| guard.id() as Pid) {
            let mut group = libproc::group(guard);
            group.retain(|&pid| pid != guard && !self.members.contains(&pid));
            self.members.extend(group);
        }
        let mut pending = self.members.clone();
        while let Some(parent) = pending.pop() {
            let mut children = libproc::children(parent);
            children.retain(|child| !self.members.contains(child));
            self.members.extend(&children);
            pending.extend(children);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn start_guard() -> io::Result<Child> {
    let mut guard = Command::new("/bin/sh");
    guard.args(["-c", "read line; kill -KILL 0"]);
    guard.stdin(Stdio::piped()).process_group(0).spawn()
}
