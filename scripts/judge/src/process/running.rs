//! Watches a running program, for the limits that the system does not enforce.

use std::fs::File;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{io, mem};

use super::os::{self, Activity, Process, Stream, Streams};
use super::pump::{Pump, Tail, LARGE_READ};
use super::{Crash, Ending, Invocation, Limit, Limits, ProcessExit, Usage, KILL_TIMEOUT};
use crate::base::{bail, error, Error, Result};

/// Runs a program from one file into another, to its end or until `is_cancelled`.
pub fn run(
    invocation: &Invocation,
    limits: Limits,
    stdin: File,
    stdout: &File,
    is_cancelled: &AtomicBool,
) -> Result<ProcessExit> {
    // If the program wrote to the file itself, only the program would learn that the disk is full. It
    // would then seem to crash, or to print too little.
    let stdout = stdout.try_clone().map_err(run_error)?;
    let (output, pipe) = Pump::start(stdout, limits.output, invocation.writes_crlf())?;
    let mut running = Running::start(invocation, limits, stdin.into(), pipe.into())?;
    let (mut ticker, mut output_seen) = (Ticker::new(is_cancelled), 0);
    while !running.wait(Ticker::PERIOD)? {
        let elapsed = ticker.tick()?;
        let activity = running
            .inspect()?
            .map(|activity| unless_pumping(activity, output.total(), &mut output_seen));
        if activity != Some(Activity::Working) {
            running.add_sleep(elapsed);
        }
        running.limit_output(output_seen);
    }
    let (_, printed) = output
        .finish()
        .map_err(|cause| error!("cannot keep a program's output in the target folder: {cause}"))?;
    running.limit_output(printed);
    running.finish()
}

/// Runs a program on the tool's own terminal. Sleep counts against no limit.
pub fn run_in_foreground(
    invocation: &Invocation,
    limits: Limits,
    stdin: Option<File>,
) -> Result<ProcessExit> {
    let stdin = stdin.map(Stream::from);
    let mut running = Running::new(invocation, limits, Streams::Foreground { stdin }, None)?;
    while !running.wait(Ticker::PERIOD)? {
        running.inspect()?;
    }
    running.finish()
}

/// Dropping this kills the program.
pub struct Running {
    process: Process,
    invocation: Invocation,
    limits: Limits,
    stderr: Option<Pump<Tail>>,
    /// How many bytes of stderr had come by the last inspection.
    stderr_seen: u64,
    sleep: Duration,
    usage: Usage,
    stopped_at: Option<Instant>,
    status: Option<ExitStatus>,
    exceeded: Option<Limit>,
}

impl Running {
    pub fn start(
        invocation: &Invocation,
        limits: Limits,
        stdin: Stream,
        stdout: Stream,
    ) -> Result<Running> {
        let tail = Tail {
            bytes: Vec::new(),
            capacity: invocation.stderr_kept,
        };
        let (pump, pipe) = Pump::start(tail, u64::MAX, invocation.writes_crlf())?;
        let streams = Streams::Redirected {
            stdin,
            stdout,
            stderr: pipe.into(),
        };
        Running::new(invocation, limits, streams, Some(pump))
    }

    fn new(
        invocation: &Invocation,
        limits: Limits,
        streams: Streams,
        stderr: Option<Pump<Tail>>,
    ) -> Result<Running> {
        Ok(Running {
            process: Process::start(invocation, limits, streams)?,
            invocation: invocation.clone(),
            limits,
            stderr,
            stderr_seen: 0,
            sleep: Duration::ZERO,
            usage: Usage::default(),
            stopped_at: None,
            status: None,
            exceeded: None,
        })
    }

    /// Waits for the program to end, for up to `timeout`, and returns whether it has.
    pub fn wait(&mut self, timeout: Duration) -> Result<bool> {
        if self.has_ended() {
            return Ok(true);
        }
        if let Some((status, usage)) = self.process.wait(timeout)? {
            (self.status, self.usage) = (Some(status), self.usage.max(usage));
        } else if self
            .stopped_at
            .is_some_and(|time| time.elapsed() > 2 * KILL_TIMEOUT)
        {
            bail!("a program cannot be killed");
        }
        Ok(self.has_ended())
    }

    pub fn has_ended(&self) -> bool {
        self.status.is_some()
    }

    /// How the program has ended, as far as that can be told before its stderr is read.
    pub fn ending(&self) -> Option<Ending> {
        Some(os::ending(self.status?, self.invocation.is_shell(), ""))
    }

    /// Stops the program if it is over a limit. Returns what it is doing, or `None` if it has ended.
    pub fn inspect(&mut self) -> Result<Option<Activity>> {
        if self.has_ended() {
            return Ok(None);
        }
        let sample = self
            .process
            .sample()
            .map_err(|cause| error!("cannot watch a program: {cause}"))?;
        self.usage = self.usage.max(sample.usage);
        let Limits { wall, memory, .. } = self.limits;
        let wall_time = (self.usage.cpu + self.sleep > wall).then_some(Limit::WallTime(wall));
        if let Some(limit) = self.exceeded_usage(sample.stack > memory / 2).or(wall_time) {
            self.stop(Some(limit));
        }
        let stderr_total = self.stderr.as_ref().map_or(0, Pump::total);
        Ok(Some(unless_pumping(
            sample.activity,
            stderr_total,
            &mut self.stderr_seen,
        )))
    }

    /// Counts time in which the program was idle against its wall time.
    pub fn add_sleep(&mut self, time: Duration) {
        self.sleep += time;
    }

    /// Stops the program if it has `printed` too many bytes.
    pub fn limit_output(&mut self, printed: u64) {
        if printed > self.limits.output {
            self.stop(Some(Limit::Output(self.limits.output)));
        }
    }

    /// Kills the program. The first reason stands, even if the program has exited meanwhile.
    pub fn stop(&mut self, exceeded: Option<Limit>) {
        if self.stopped_at.is_none() {
            (self.stopped_at, self.exceeded) = (Some(Instant::now()), exceeded);
            self.process.kill();
        }
    }

    /// Sums up a program that [has ended](Self::has_ended). It is an error if the machine is to blame.
    pub fn finish(mut self) -> Result<ProcessExit> {
        let pumped = self
            .stderr
            .take()
            .map(Pump::finish)
            .transpose()
            .map_err(run_error)?;
        let stderr = pumped.map(|(tail, _)| tail.bytes).unwrap_or_default();
        let status = self.status.ok_or(error!("the program is still running"))?;
        let words = String::from_utf8_lossy(&stderr);
        let ending = os::ending(status, self.invocation.is_shell(), &words);
        let mut exceeded = self
            .exceeded
            .or(self.exceeded_usage(ending.may_be_stack_overflow()));
        if exceeded.is_none() && self.stopped_at.is_none() && !status.success() {
            os::require_no_fault(status, &self.invocation, self.limits, self.usage, &words)?;
        }
        if let Ending::Crashed(Crash::FileTooLarge, _) = ending {
            exceeded = self.exceeded.or(Some(Limit::Output(self.limits.output)));
        }
        Ok(ProcessExit {
            ending,
            exceeded,
            usage: self.usage,
            stderr,
        })
    }

    /// The limit on memory or CPU time that the program is over, if any.
    fn exceeded_usage(&self, is_stack_to_blame: bool) -> Option<Limit> {
        let Limits { cpu, memory, .. } = self.limits;
        if self.usage.memory <= memory {
            (self.usage.cpu > cpu).then_some(Limit::CpuTime(cpu))
        } else if is_stack_to_blame {
            Some(Limit::Stack(memory))
        } else {
            Some(Limit::Memory(memory))
        }
    }
}

/// Waiting for the tool to empty a full pipe is no sleep. `total` is how many bytes have come through
/// that pipe, and `seen` how many had at the last call.
fn unless_pumping(activity: Activity, total: u64, seen: &mut u64) -> Activity {
    let may_have_been_full = total - mem::replace(seen, total) >= LARGE_READ as u64;
    if may_have_been_full && activity.may_wait_at_pipe() {
        Activity::Working
    } else {
        activity
    }
}

/// Measures the time between inspections.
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

    /// Returns the time since the last tick. Fails if the run has been cancelled.
    pub fn tick(&mut self) -> Result<Duration> {
        if self.is_cancelled.load(Ordering::Relaxed) {
            bail!("the run was cancelled");
        }
        let elapsed = mem::replace(&mut self.last_tick, Instant::now()).elapsed();
        // A longer gap means that the tool was suspended, which must not count as the program's sleep.
        Ok(elapsed.min(10 * Ticker::PERIOD))
    }
}

/// The error for a system call that failed through no fault of the program.
pub fn run_error(cause: io::Error) -> Error {
    error!("cannot run a program: {cause}")
}
