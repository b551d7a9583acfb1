//! The launcher's own process: it starts one program after another, and clears up after each.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{self, Command, ExitStatus};
use std::time::{Duration, Instant};

use super::channel::{Channel, Message, Streams};
use super::signals::Signals;
use super::system::{self, Event, Pid, Reaped, SIGCHLD};
use super::{snapshot, Invocation, Limits, Usage};

/// The only argument of a launcher's process. Its stdin is the channel.
pub const ARGUMENT: &str = "--as-launcher";

const EINVAL: i32 = 22;

/// A process that outlives SIGKILL for this long is stuck in the kernel, or belongs to another user.
const KILL_TIMEOUT: Duration = Duration::from_secs(5);

/// Serves until the tool closes the channel, which is returned as an error like any other.
pub fn serve() -> io::Result<()> {
    let channel = Channel(io::stdin().as_fd().try_clone_to_owned()?.into());
    let signals = Signals::catch()?;
    system::adopt_orphans();
    loop {
        let Message::Start(invocation, limits, streams, group) = channel.receive()? else {
            continue;
        };
        let mut tree = match ProcessTree::start(&invocation, limits, streams, group) {
            Ok(tree) => tree,
            Err(cause) => {
                channel.send(Message::NotStarted(cause.raw_os_error().unwrap_or(EINVAL)))?;
                continue;
            }
        };
        let waited = tree.wait(&channel, &signals);
        tree.kill(&signals)?;
        waited?;
        let status = tree.status.ok_or(io::ErrorKind::TimedOut)?;
        channel.send(Message::Ended(status, tree.usage))?;
    }
}

/// A program's first process, and all that descend from it.
struct ProcessTree {
    /// The first process, whose ID is also that of the process group, unless it runs in the foreground.
    first: Pid,
    status: Option<ExitStatus>,
    /// The usage of the processes that have ended.
    usage: Usage,
}

impl ProcessTree {
    fn start(
        invocation: &Invocation,
        limits: Limits,
        streams: Streams,
        group: Option<Pid>,
    ) -> io::Result<ProcessTree> {
        let (program, arguments) = invocation
            .command_line
            .split_first()
            .ok_or(io::ErrorKind::InvalidInput)?;
        let [stdin, stdout, stderr] = streams;
        let mut command = Command::new(program);
        command.args(arguments).process_group(group.unwrap_or(0));
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        if let Some(folder) = &invocation.folder {
            command.current_dir(folder);
        }
        if limits.counts_address_space {
            // glibc would reserve 64 MB for each thread, which it does not for the one stack of a C file.
            command.env("MALLOC_ARENA_MAX", "1");
        }
        // SAFETY: the hook makes only system calls, which is allowed between fork and exec.
        unsafe { command.pre_exec(move || system::set_limits(limits)) };
        Ok(ProcessTree {
            first: command.spawn()?.id() as Pid,
            status: None,
            usage: Usage::default(),
        })
    }

    /// Returns when the first process has ended, or is to be stopped.
    fn wait(&mut self, channel: &Channel, signals: &Signals) -> io::Result<()> {
        channel.send(Message::Started(self.first))?;
        while self.reap() && self.status.is_none() {
            system::wait([&channel.0, &signals.0].map(Event::readable), Duration::MAX)?;
            if signals.take()?.iter().any(|&it| it != SIGCHLD as u8) {
                return Err(io::ErrorKind::Interrupted.into());
            }
            if system::is_readable(&channel.0)? {
                return channel.receive().map(drop);
            }
        }
        Ok(())
    }

    /// A process that has left the group is found once its parent is dead, as a child of this one.
    fn kill(&mut self, signals: &Signals) -> io::Result<()> {
        let start = Instant::now();
        system::kill_now(-self.first);
        while self.reap() && start.elapsed() < KILL_TIMEOUT {
            let children = snapshot::children(process::id() as Pid)?;
            children.into_iter().for_each(system::kill_now);
            system::wait([Event::readable(&signals.0)], Duration::from_millis(10))?;
            signals.take()?;
        }
        Ok(())
    }

    /// Collects the processes that have ended, and returns whether any are left.
    fn reap(&mut self) -> bool {
        loop {
            match system::reap() {
                Reaped::Child(pid, status, usage) => {
                    self.usage.include(usage);
                    self.status = self.status.or((pid == self.first).then_some(status));
                }
                Reaped::AllRunning => return true,
                Reaped::NoChildren => return false,
            }
        }
    }
}
