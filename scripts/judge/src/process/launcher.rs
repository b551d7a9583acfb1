//! The tool's handle on a launcher's process.

use std::fs::File;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::{env, io};

use super::channel::{Channel, Message};
use super::running::run_error;
use super::system;
use super::{service, Activity, CommandLine, Limit, Limits, ProcessExit, Running, Ticker};
use crate::base::{bail, error, Result};

/// Runs one program at a time. After an error it is good only for dropping, which kills that program.
pub struct Launcher {
    pub(super) process: Child,
    pub(super) channel: Channel,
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
            let channel = Channel(near);
            Ok(Launcher { process, channel })
        };
        start().map_err(|cause: io::Error| error!("cannot start a launcher: {cause}"))
    }

    /// Runs a program from one file into another, to its end or until `is_cancelled`.
    /// Files, unlike pipes, cannot deadlock, cost no memory and never make the program wait.
    pub fn run(
        &mut self,
        command_line: &CommandLine,
        limits: Limits,
        stdin: File,
        stdout: &File,
        is_cancelled: &AtomicBool,
    ) -> Result<ProcessExit> {
        let copy = stdout.try_clone().map_err(run_error)?;
        let mut running = self.start(command_line, limits, stdin.into(), copy.into())?;
        let mut ticker = Ticker::new(is_cancelled);
        while !running.has_ended() {
            let tick = ticker.wait(running.events(), Ticker::PERIOD)?;
            running.update()?;
            if let Some(elapsed) = tick {
                if running.inspect()?.is_some_and(|it| it != Activity::Working) {
                    running.add_sleep(elapsed);
                }
            }
        }
        let mut ended = running.end()?;
        // A program may ignore the signal for too much output, and a shell hides it.
        if stdout.metadata().map_err(run_error)?.len() > limits.output {
            ended.exceeded = Some(Limit::Output(limits.output));
        }
        Ok(ended)
    }

    pub fn start(
        &mut self,
        command_line: &CommandLine,
        limits: Limits,
        stdin: OwnedFd,
        stdout: OwnedFd,
    ) -> Result<Running<'_>> {
        // Stderr is a pipe, because a file would count against the limit on output.
        let (stderr, stderr_sink) = io::pipe().map_err(run_error)?;
        system::set_nonblocking(&stderr).map_err(run_error)?;
        let start = Message::Start(
            command_line.clone(),
            limits,
            [stdin, stdout, stderr_sink.into()],
        );
        self.channel.send(start).map_err(run_error)?;
        match self.channel.receive().map_err(run_error)? {
            Message::Started(first) => Ok(Running::new(self, first, limits, stderr)),
            Message::NotStarted(errno) => {
                let cause = io::Error::from_raw_os_error(errno);
                bail!("cannot start `{}`: {cause}", command_line[0].display())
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
