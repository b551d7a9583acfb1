//! The tool's handle on a program, which it starts through a [`launcher`].

use std::io::{self, ErrorKind, Read};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, ExitStatus};
use std::time::Duration;

use super::calls::{self, Pid};
use super::launcher::{self, Report};
use super::{endings, faults, procfs};
use crate::base::{bail, Result};
use crate::process::os::{Sample, Streams};
use crate::process::{run_error, Ending, Invocation, Limits, Usage};

/// Dropping this kills the program and all that it has started.
pub struct Process {
    invocation: Invocation,
    limits: Limits,
    launcher: Child,
    lifeline: UnixStream,
    /// What the launcher has written so far.
    report: String,
    status: Option<ExitStatus>,
}

impl Process {
    pub fn start(invocation: &Invocation, limits: Limits, streams: Streams) -> Result<Process> {
        let (lifeline, far_end) = UnixStream::pair().map_err(run_error)?;
        lifeline.set_nonblocking(true).map_err(run_error)?;
        // Only the tool's own process group may read the terminal. Zero stands for a new group.
        let group = match streams {
            Streams::Foreground { .. } => calls::own_process_group(),
            Streams::Redirected { .. } => 0,
        };
        let mut command = launcher::command(&far_end, group, limits, &invocation.command_line);
        match streams {
            Streams::Foreground { stdin } => command.stdin(stdin),
            Streams::Redirected {
                stdin,
                stdout,
                stderr,
            } => command.stdin(stdin).stdout(stdout).stderr(stderr),
        };
        if let Some(folder) = &invocation.folder {
            command.current_dir(folder);
        }
        if !invocation.allows_backtraces {
            command.env_remove("RUST_BACKTRACE");
        }
        if limits.counts_address_space {
            // glibc would reserve 64 MB for each thread, which it does not for the one stack of a C file.
            command.env("MALLOC_ARENA_MAX", "1");
        }
        // In a process group of its own, the launcher survives Ctrl-C and can clean up.
        let launcher = command.process_group(0).spawn().map_err(run_error)?;
        Ok(Process {
            invocation: invocation.clone(),
            limits,
            launcher,
            lifeline,
            report: String::new(),
            status: None,
        })
    }

    pub fn sample(&self) -> io::Result<Sample> {
        procfs::sample(self.launcher.id() as Pid, Report::parse(&self.report).pid)
    }

    /// Has the program killed, with all that it has started. [`wait`](Self::wait) tells when that is done.
    pub fn kill(&self) {
        // If this fails, the launcher has already gone.
        let _ = self.lifeline.shutdown(Shutdown::Write);
    }

    /// Waits for up to `timeout`. Returns what the program has used, once nothing of it is left.
    pub fn wait(&mut self, timeout: Duration) -> Result<Option<Usage>> {
        calls::wait_for_hang_up(&self.lifeline, timeout).map_err(run_error)?;
        match self.lifeline.read_to_string(&mut self.report) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
            read => read.map_err(run_error)?,
        };
        let Report { pid, result } = Report::parse(&self.report);
        let program = self.invocation.command_line[0].display();
        match (result, pid) {
            (Some(Ok((status, usage))), _) => {
                self.status = Some(status);
                Ok(Some(usage))
            }
            (Some(Err(cause)), None) => bail!("cannot start `{program}`: {cause}"),
            (Some(Err(cause)), Some(_)) => bail!("cannot watch `{program}`: {cause}"),
            (None, _) => {
                pid.inspect(|&pid| calls::kill_now(-pid));
                bail!("the launcher of `{program}` was killed, or could not end it")
            }
        }
    }

    /// How the program has ended, if it has. Its `stderr` tells some kinds of crash apart.
    pub fn ending(&self, stderr: &[u8]) -> Option<Ending> {
        let stderr = String::from_utf8_lossy(stderr);
        Some(endings::classify(
            self.status?,
            self.invocation.is_shell,
            &stderr,
        ))
    }

    /// Fails if the program has ended as it did through a fault of the machine.
    pub fn require_no_fault(&self, usage: Usage, stderr: &[u8]) -> Result {
        let Some(status) = self.status.filter(|status| !status.success()) else {
            return Ok(());
        };
        faults::require_start(
            status,
            self.invocation.is_shell,
            self.limits,
            &String::from_utf8_lossy(stderr),
        )?;
        faults::require_resources(status, usage, self.limits)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let _ = self.launcher.wait();
    }
}
