//! The tool's handle on a launcher's process.

use std::fs::File;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{env, io, mem};

use super::capture::Capture;
use super::channel::{Channel, Message, Streams};
use super::machine;
use super::running::{run_error, STDERR_KEPT};
use super::system::{self, Pid};
use super::{service, Activity, Invocation, Limit, Limits, ProcessExit, Running, Ticker};
use crate::base::{bail, error, Result};

/// After it has read fewer bytes of output than this, the tool leaves the pipe alone for a [`PAUSE`].
/// Otherwise a program that prints a line at a time would spend its time on waking the tool.
const LARGE_READ: u64 = 4096;
const PAUSE: Duration = Duration::from_millis(1);

/// Runs one program at a time. After an error it is good only for dropping, which kills that program.
pub struct Launcher {
    pub(super) process: Child,
    pub(super) channel: Channel,
    /// The count of [`machine::out_of_memory_kills`] when the launcher started.
    pub(super) kills_before: Option<u64>,
    pub(super) stderr_kept: usize,
}

impl Launcher {
    /// The launcher's programs get this process's environment, without the `hidden` variables.
    pub fn new(hidden: &[&str]) -> Result<Launcher> {
        let start = || {
            let (near, far) = UnixStream::pair()?;
            // The link in `/proc` works even if Cargo has replaced the tool's file meanwhile.
            let tool = match system::IS_LINUX {
                true => "/proc/self/exe".into(),
                false => env::current_exe()?,
            };
            let mut command = Command::new(tool);
            command.arg0("judge").arg(service::ARGUMENT);
            command.stdin(OwnedFd::from(far)).stdout(Stdio::null());
            for name in hidden {
                command.env_remove(name);
            }
            // The launcher has its own process group, so that it survives Ctrl-C and can clear up.
            let process = command.process_group(0).spawn()?;
            Ok(Launcher {
                process,
                channel: Channel(near),
                kills_before: machine::out_of_memory_kills(),
                stderr_kept: STDERR_KEPT,
            })
        };
        start().map_err(|cause: io::Error| error!("cannot start a launcher: {cause}"))
    }

    /// Has the launcher keep so many `bytes` of the end of each program's stderr.
    pub fn keeping_stderr(mut self, bytes: usize) -> Launcher {
        self.stderr_kept = bytes;
        self
    }

    /// Runs a program from one file into another, to its end or until `is_cancelled`.
    pub fn run(
        &mut self,
        invocation: &Invocation,
        limits: Limits,
        stdin: File,
        stdout: &File,
        is_cancelled: &AtomicBool,
    ) -> Result<ProcessExit> {
        let (mut capture, pipe) = Capture::new(stdout)?;
        let mut running = self.start(invocation, limits, stdin.into(), pipe.into())?;
        let (mut ticker, mut has_filled_pipe) = (Ticker::new(is_cancelled), false);
        loop {
            let tick = ticker.wait(running.events().chain(capture.event()), Ticker::PERIOD)?;
            running.update()?;
            let mut moved = capture.advance()?;
            while running.has_ended() && moved > 0 && capture.total <= limits.output {
                moved = capture.advance()?;
            }
            if capture.total > limits.output {
                running.stop(Some(Limit::Output(limits.output)))?;
            }
            if running.has_ended() {
                return running.end();
            }
            has_filled_pipe |= moved >= LARGE_READ;
            if (1..LARGE_READ).contains(&moved) {
                system::wait(running.events(), PAUSE).map_err(run_error)?;
            }
            let Some(elapsed) = tick else { continue };
            match (running.inspect()?, mem::take(&mut has_filled_pipe)) {
                // Waiting for this process to empty the pipe is no sleep.
                (Some(Activity::AtPipe | Activity::PartlyAtPipe), true) => {}
                (None | Some(Activity::Working), _) => {}
                _ => running.add_sleep(elapsed),
            }
        }
    }

    pub fn start(
        &mut self,
        invocation: &Invocation,
        limits: Limits,
        stdin: OwnedFd,
        stdout: OwnedFd,
    ) -> Result<Running<'_>> {
        // Stderr is a pipe, because a file would count against the limit on output.
        let (stderr, stderr_sink) = io::pipe().map_err(run_error)?;
        system::set_nonblocking(&stderr).map_err(run_error)?;
        let streams = [stdin, stdout, stderr_sink.into()];
        let first = self.spawn(invocation, limits, streams, None)?;
        Ok(Running::new(self, first, limits, Some(stderr)))
    }

    /// Runs a program on this process's own stdout and stderr. The program joins this process's
    /// group, because only the foreground group may read the terminal. Sleep counts against no limit.
    pub fn run_in_foreground(
        &mut self,
        invocation: &Invocation,
        limits: Limits,
        stdin: OwnedFd,
    ) -> Result<ProcessExit> {
        let stdout = io::stdout()
            .as_fd()
            .try_clone_to_owned()
            .map_err(run_error)?;
        let stderr = io::stderr()
            .as_fd()
            .try_clone_to_owned()
            .map_err(run_error)?;
        let group = Some(system::own_process_group());
        let first = self.spawn(invocation, limits, [stdin, stdout, stderr], group)?;
        let mut running = Running::new(self, first, limits, None);
        let is_cancelled = AtomicBool::new(false);
        let mut ticker = Ticker::new(&is_cancelled);
        while !running.has_ended() {
            if ticker.wait(running.events(), Ticker::PERIOD)?.is_some() {
                running.inspect()?;
            }
            running.update()?;
        }
        running.end()
    }

    /// Returns the ID of the program's first process. Without a `group`, it starts a new process group.
    fn spawn(
        &self,
        invocation: &Invocation,
        limits: Limits,
        streams: Streams,
        group: Option<Pid>,
    ) -> Result<Pid> {
        let start = Message::Start(invocation.clone(), limits, streams, group);
        self.channel.send(start).map_err(run_error)?;
        match self.channel.receive().map_err(run_error)? {
            Message::Started(first) => Ok(first),
            Message::NotStarted(errno) => {
                let cause = io::Error::from_raw_os_error(errno);
                let program = invocation.command_line[0].display();
                bail!("cannot start `{program}`: {cause}")
            }
            _ => Err(run_error(io::ErrorKind::InvalidData.into())),
        }
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // If either fails, the launcher has already gone.
        let _ = self.channel.0.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
