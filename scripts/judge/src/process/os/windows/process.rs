//! The tool's handle on a program, which runs in a [`Job`].

use std::io;
use std::os::windows::io::AsHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use super::job::{self, Job};
use super::postponing_interrupts;
use crate::base::{error, Result};
use crate::process::os::{command, Activity, Sample, Streams};
use crate::process::{run_error, Invocation, Limits, ProgramKind, Usage};

const CREATE_SUSPENDED: u32 = 0x4;
/// A process in a group of its own gets no Ctrl-C.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Dropping this kills the program and all that it has started.
pub struct Process {
    job: Job,
    child: Child,
    started: Instant,
    progress: Progress,
}

impl Process {
    pub fn start(invocation: &Invocation, limits: Limits, streams: Streams) -> Result<Process> {
        let flags = match streams {
            Streams::Redirected { .. } => CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP,
            Streams::Foreground { .. } => CREATE_SUSPENDED,
        };
        let mut command = command::prepare(invocation, limits, streams)?;
        for argument in &invocation.command_line[1..] {
            match invocation.kind {
                ProgramKind::Shell => command.raw_arg(argument),
                _ => command.arg(argument),
            };
        }
        let mut job = Job::new(limits).map_err(run_error)?;
        // If the tool ended before the child is in the job, the child would stay suspended for ever.
        let child = postponing_interrupts(|| {
            let mut child = command.creation_flags(flags).spawn()?;
            job.start(&child).inspect_err(|_| drop(child.kill()))?;
            Ok(child)
        });
        Ok(Process {
            job,
            child: child.map_err(|cause| invocation.start_error(cause))?,
            started: Instant::now(),
            progress: Progress::default(),
        })
    }

    pub fn sample(&mut self) -> io::Result<Sample> {
        let usage = self.job.usage()?;
        Ok(Sample {
            usage,
            stack: 0,
            activity: self.progress.activity(self.started.elapsed(), usage.cpu),
        })
    }

    /// Kills the program, with all that it has started. [`wait`](Self::wait) tells when that is done.
    pub fn kill(&mut self) {
        self.job.kill();
    }

    /// Waits for up to `timeout`. Returns the status and what the program has used, once nothing of it is left.
    pub fn wait(&mut self, timeout: Duration) -> Result<Option<(ExitStatus, Usage)>> {
        if !job::has_ended(self.child.as_handle(), timeout) {
            return Ok(None);
        }
        let ended = self
            .job
            .empty()
            .and_then(|()| Ok((self.child.wait()?, self.job.usage()?)));
        ended
            .map(Some)
            .map_err(|cause| error!("cannot clean up after a program: {cause}"))
    }
}

/// Tells work from waiting by CPU time alone. Windows gives a thread's state only in a list of all threads.
#[derive(Default)]
struct Progress {
    cpu: Duration,
    /// The program's age when its CPU time last grew.
    last_growth: Duration,
}

impl Progress {
    /// CPU time grows in ticks of 15.6 ms, and a program may have to wait some ticks for a core.
    const PATIENCE: Duration = Duration::from_millis(50);

    fn activity(&mut self, age: Duration, cpu: Duration) -> Activity {
        if cpu > self.cpu {
            (self.cpu, self.last_growth) = (cpu, age);
        }
        if age - self.last_growth < Progress::PATIENCE {
            Activity::Working
        } else {
            Activity::MaybeAtPipe
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes a sample every 10 ms, with these counts of ticks. `#` stands for work.
    fn timeline(ticks: &str) -> String {
        let (mut progress, tick) = (Progress::default(), Duration::from_micros(15_625));
        let marks = ticks.chars().zip(1..).map(|(ticks, sample)| {
            let (age, cpu) = (
                sample * Duration::from_millis(10),
                ticks.to_digit(10).unwrap() * tick,
            );
            if progress.activity(age, cpu) == Activity::Working {
                '#'
            } else {
                '.'
            }
        });
        marks.collect()
    }

    #[test]
    fn a_program_works_between_ticks_and_while_it_shares_a_core_but_not_while_it_waits() {
        assert_eq!(timeline("0112334556778"), "#############");
        assert_eq!(timeline("0112222334444"), "#############");
        assert_eq!(timeline("0000000000000"), "####.........");
        assert_eq!(timeline("0111111111222"), "######....###");
    }
}
