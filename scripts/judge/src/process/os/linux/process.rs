//! The tool's handle on a program, which it starts through a [`Launcher`].

use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;
use std::{io, process};

use super::calls::{self, Pid};
use super::launcher::{Launcher, Request, RLIMITS};
use super::procfs;
use crate::base::{error, Result};
use crate::process::os::{Sample, Streams};
use crate::process::{run_error, Invocation, Limits, Usage};

/// A file, or an end of a pipe.
pub type Stream = OwnedFd;

/// Dropping this kills the program and all that it has started.
pub struct Process {
    /// The launcher is released when the program has ended.
    launcher: Option<Launcher>,
    pid: Pid,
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
            Streams::Foreground { stdin } => ([stdin, None, None], getpgrp()),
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
        let [pid] = started.map_err(|cause| invocation.start_error(cause))?;
        Ok(Process {
            launcher: Some(launcher),
            pid: pid as Pid,
        })
    }

    pub fn sample(&mut self) -> io::Result<Sample> {
        procfs::sample(self.launcher.as_ref().map_or(0, Launcher::pid), self.pid)
    }

    /// Has the program killed, with all that it has started. [`wait`](Self::wait) tells when that is done.
    pub fn kill(&mut self) {
        if self.launcher.is_some() {
            calls::kill_now(self.pid);
        }
    }

    /// Waits for up to `timeout`. Returns the status and what the program has used, once nothing of it is left.
    pub fn wait(&mut self, timeout: Duration) -> Result<Option<(ExitStatus, Usage)>> {
        let Some(launcher) = &mut self.launcher else {
            return Ok(None);
        };
        if !launcher.has_answered(timeout).map_err(run_error)? {
            return Ok(None);
        }
        let [status, cpu, memory] = launcher.receive().map_err(|cause| {
            calls::kill_now(-self.pid);
            error!("cannot clean up after a program: {cause}")
        })?;
        if let Some(launcher) = self.launcher.take() {
            launcher.release();
        }
        let cpu = Duration::from_micros(cpu);
        Ok(Some((
            ExitStatus::from_raw(status as i32),
            Usage { cpu, memory },
        )))
    }
}

unsafe extern "C" {
    safe fn getpgrp() -> Pid;
}
