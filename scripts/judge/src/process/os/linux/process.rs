//! The tool's handle on a program, which it starts through a [`Launcher`].

use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{io, process};

use super::calls::{self, Pid};
use super::launcher::{Launcher, Request, RLIMITS};
use super::service::KILL_TIMEOUT;
use super::{endings, faults, procfs};
use crate::base::{bail, error, Result};
use crate::process::os::{Sample, Streams};
use crate::process::{run_error, Ending, Invocation, Limits, Usage};

/// A file, or an end of a pipe.
pub type Stream = OwnedFd;

/// Dropping this kills the program and all that it has started.
pub struct Process {
    /// The launcher is released when the program has ended.
    launcher: Option<Launcher>,
    pid: Pid,
    is_shell: bool,
    limits: Limits,
    killed_at: Option<Instant>,
    status: Option<ExitStatus>,
}

impl Process {
    pub fn start(invocation: &Invocation, limits: Limits, streams: Streams) -> Result<Process> {
        let (files, group) = match streams {
            Streams::Redirected {
                stdin,
                stdout,
                stderr,
            } => ([stdin, stdout, stderr].map(Some), 0),
            // Only the tool's own process group may read the terminal.
            Streams::Foreground { stdin } => ([stdin, None, None], calls::own_process_group()),
        };
        let path_of = |file: &Stream| format!("/proc/{}/fd/{}", process::id(), file.as_raw_fd());
        let request = Request {
            streams: files
                .each_ref()
                .map(|file| file.as_ref().map(path_of).unwrap_or_default().into()),
            folder: invocation.folder.clone().unwrap_or_default().into(),
            group,
            backtraces: invocation.backtraces,
            limits: RLIMITS.map(|resource| resource.value_for(limits)),
            command_line: invocation.command_line.clone(),
        };
        let mut launcher = Launcher::idle_or_new().map_err(run_error)?;
        let started = launcher.send(request).and_then(|()| launcher.receive());
        let [pid] = started.map_err(|cause| {
            error!(
                "cannot start `{}`: {cause}",
                invocation.command_line[0].display()
            )
        })?;
        Ok(Process {
            launcher: Some(launcher),
            pid: pid as Pid,
            is_shell: invocation.is_shell,
            limits,
            killed_at: None,
            status: None,
        })
    }

    pub fn sample(&self) -> io::Result<Sample> {
        procfs::sample(self.launcher.as_ref().map_or(0, Launcher::pid), self.pid)
    }

    /// Has the program killed, with all that it has started. [`wait`](Self::wait) tells when that is done.
    pub fn kill(&mut self) {
        if self.launcher.is_some() {
            calls::kill_now(self.pid);
            self.killed_at = Some(Instant::now());
        }
    }

    /// Waits for up to `timeout`. Returns what the program has used, once nothing of it is left.
    pub fn wait(&mut self, timeout: Duration) -> Result<Option<Usage>> {
        let Some(launcher) = &mut self.launcher else {
            return Ok(None);
        };
        if !launcher.has_answered(timeout).map_err(run_error)? {
            if self
                .killed_at
                .is_some_and(|time| time.elapsed() > 2 * KILL_TIMEOUT)
            {
                bail!("a program cannot be killed; its process is {}", self.pid);
            }
            return Ok(None);
        }
        let [status, cpu, memory] = launcher.receive().map_err(|cause| {
            calls::kill_now(-self.pid);
            error!("cannot clean up after a program: {cause}")
        })?;
        self.status = Some(ExitStatus::from_raw(status as i32));
        if let Some(launcher) = self.launcher.take() {
            launcher.release();
        }
        Ok(Some(Usage {
            cpu: Duration::from_micros(cpu),
            memory,
        }))
    }

    /// How the program has ended, if it has. Its `stderr` tells some kinds of crash apart.
    pub fn ending(&self, stderr: &[u8]) -> Option<Ending> {
        let stderr = String::from_utf8_lossy(stderr);
        Some(endings::classify(self.status?, self.is_shell, &stderr))
    }

    /// Fails if the program has ended as it did through a fault of the machine.
    pub fn require_no_fault(&self, usage: Usage, stderr: &[u8]) -> Result {
        let Some(status) = self.status.filter(|status| !status.success()) else {
            return Ok(());
        };
        faults::require_start(
            status,
            self.is_shell,
            self.limits,
            &String::from_utf8_lossy(stderr),
        )?;
        faults::require_resources(status, usage, self.limits)
    }
}
