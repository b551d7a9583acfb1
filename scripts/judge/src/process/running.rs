//! Watches a program that a launcher has started, for the limits that the kernel does not enforce.

use std::io::{self, PipeReader, Read};
use std::mem;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::channel::Message;
use super::snapshot::{self, Activity};
use super::system::{self, Event, Pid, SIGSEGV, SIGXFSZ};
use super::{machine, Launcher, Limit, Limits, ProcessExit, Usage};
use crate::base::{bail, error, Error, Result};

/// How much of the end of stderr is kept by default, in bytes.
pub const STDERR_KEPT: usize = 8192;
const PIPE_SIZE: u64 = 1 << 16;

pub struct Running<'a> {
    launcher: &'a Launcher,
    /// The program's first process, which leads its process group unless it runs in the foreground.
    first: Pid,
    limits: Limits,
    /// The pipe is dropped at its end, or when the program exits.
    stderr: Option<PipeReader>,
    stderr_tail: Vec<u8>,
    /// Whether the program has written to stderr since the last inspection.
    has_written_stderr: bool,
    sleep: Duration,
    is_stopped: bool,
    exceeded: Option<Limit>,
    usage: Usage,
    status: Option<ExitStatus>,
}

impl<'a> Running<'a> {
    pub(super) fn new(
        launcher: &'a Launcher,
        first: Pid,
        limits: Limits,
        stderr: Option<PipeReader>,
    ) -> Running<'a> {
        Running {
            launcher,
            first,
            limits,
            stderr,
            stderr_tail: Vec::new(),
            has_written_stderr: false,
            sleep: Duration::ZERO,
            is_stopped: false,
            exceeded: None,
            usage: Usage::default(),
            status: None,
        }
    }

    /// The events that call for an [`update`](Self::update).
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        let end = (!self.has_ended()).then(|| Event::readable(&self.launcher.channel.0));
        self.stderr.iter().map(Event::readable).chain(end)
    }

    /// Reads the program's stderr, and notes whether it has ended.
    pub fn update(&mut self) -> Result {
        if self.has_ended() {
            return Ok(());
        }
        let channel = &self.launcher.channel;
        if system::is_readable(&channel.0).map_err(run_error)? {
            let Ok(Message::Ended(status, usage)) = channel.receive() else {
                system::kill_now(-self.first);
                bail!("the launcher of a running program was killed");
            };
            (self.status, self.usage) = (Some(status), self.usage.max(usage));
        }
        self.read_stderr().map_err(run_error)
    }

    pub fn status(&self) -> Option<ExitStatus> {
        self.status
    }

    pub fn has_ended(&self) -> bool {
        self.status.is_some()
    }

    /// Stops the program if it is over a limit. Returns what it is doing, or `None` if it has
    /// ended.
    pub fn inspect(&mut self) -> Result<Option<Activity>> {
        if self.has_ended() {
            return Ok(None);
        }
        let snapshot = snapshot::take(self.launcher.process.id() as Pid, self.first);
        let snapshot = snapshot.map_err(|cause| error!("cannot watch a program: {cause}"))?;
        self.usage = self.usage.max(snapshot.usage);
        let Limits { wall, memory, .. } = self.limits;
        let out_of_wall_time =
            (self.usage.cpu + self.sleep > wall).then_some(Limit::WallTime(wall));
        if let Some(limit) = self
            .exceeded_usage(snapshot.stack > memory / 2)
            .or(out_of_wall_time)
        {
            self.stop(Some(limit))?;
        }
        // The program may only be waiting for this process to read its stderr.
        let has_written_stderr = mem::take(&mut self.has_written_stderr);
        Ok(Some(match snapshot.activity {
            Activity::AtPipe | Activity::PartlyAtPipe if has_written_stderr => Activity::Working,
            activity => activity,
        }))
    }

    /// Counts time in which the program was idle against its wall time.
    pub fn add_sleep(&mut self, time: Duration) {
        self.sleep += time;
    }

    /// Kills the program. The first reason stands, even if the program has exited meanwhile.
    pub fn stop(&mut self, exceeded: Option<Limit>) -> Result {
        if mem::replace(&mut self.is_stopped, true) {
            return Ok(());
        }
        self.exceeded = exceeded;
        self.launcher.channel.send(Message::Stop).map_err(run_error)
    }

    /// How the program ended. Call this only once it [has](Self::has_ended).
    pub fn end(self) -> Result<ProcessExit> {
        let status = self.status.ok_or(error!("the program is still running"))?;
        // Rust's runtime catches the signal for a full stack, says so, and aborts.
        let has_overflowed = system::fatal_signal(status) == Some(SIGSEGV)
            || String::from_utf8_lossy(&self.stderr_tail).contains("has overflowed its stack");
        let exceeded = self.exceeded.or(self.exceeded_usage(has_overflowed));
        let mut ended = ProcessExit {
            status,
            exceeded,
            may_be_stack_overflow: has_overflowed,
            usage: self.usage,
            stderr: self.stderr_tail,
        };
        if exceeded.is_none() && !self.is_stopped {
            machine::require_no_fault(&ended, self.limits, self.launcher.kills_before)?;
        }
        if status.signal() == Some(SIGXFSZ) {
            ended.exceeded = self.exceeded.or(Some(Limit::Output(self.limits.output)));
        }
        Ok(ended)
    }

    /// The limit on memory or CPU time that the program is over, if any.
    fn exceeded_usage(&self, is_stack_to_blame: bool) -> Option<Limit> {
        let Limits { cpu, memory, .. } = self.limits;
        match self.usage.memory > memory {
            true if is_stack_to_blame => Some(Limit::Stack(memory)),
            true => Some(Limit::Memory(memory)),
            false => (self.usage.cpu > cpu).then_some(Limit::CpuTime(cpu)),
        }
    }

    /// Reads one pipeful at most, so that endless output cannot keep the limits from being checked.
    fn read_stderr(&mut self) -> io::Result<()> {
        let (Some(stderr), kept) = (&self.stderr, &mut self.stderr_tail) else {
            return Ok(());
        };
        let before = kept.len();
        let count = system::unless_blocked(stderr.take(PIPE_SIZE).read_to_end(kept))?;
        self.has_written_stderr |= kept.len() > before;
        kept.drain(..kept.len().saturating_sub(self.launcher.stderr_kept));
        if count == Some(0) || self.has_ended() {
            self.stderr = None;
        }
        Ok(())
    }
}

/// Waits for events, and says when it is time for an inspection.
pub struct Ticker<'a> {
    last_tick: Instant,
    is_cancelled: &'a AtomicBool,
}

impl Ticker<'_> {
    pub const PERIOD: Duration = Duration::from_millis(10);

    pub fn new(is_cancelled: &AtomicBool) -> Ticker<'_> {
        Ticker {
            last_tick: Instant::now(),
            is_cancelled,
        }
    }

    /// Returns the time since the last tick, once that is `period` or more.
    pub fn wait<'a>(
        &mut self,
        events: impl IntoIterator<Item = Event<'a>>,
        period: Duration,
    ) -> Result<Option<Duration>> {
        system::wait(events, period.saturating_sub(self.last_tick.elapsed())).map_err(run_error)?;
        if self.is_cancelled.load(Ordering::Relaxed) {
            bail!("the run was cancelled");
        }
        let elapsed = self.last_tick.elapsed();
        if elapsed < period {
            return Ok(None);
        }
        self.last_tick = Instant::now();
        // A longer gap means that the tool was suspended, which must not count as the program's
        // sleep.
        Ok(Some(elapsed.min(10 * Ticker::PERIOD)))
    }
}

/// The error for a system call that failed through no fault of the program.
pub fn run_error(cause: io::Error) -> Error {
    error!("cannot run a program: {cause}")
}
