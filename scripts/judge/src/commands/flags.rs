//! The flags that several commands share.

use std::thread;
use std::time::Duration;

use super::arguments::{Arguments, Flag};
use crate::base::{bail, Result};
use crate::process::{Backtraces, Limits, MEGABYTE};
use crate::project::cargo::Profile;
use crate::project::{Judge, SIZE_LIMITS, TIME_LIMITS};

pub const JOBS: Flag = Flag("--jobs N", "run N cases at once (default: one per core)");
pub const TIME_LIMIT: Flag = Flag("--time-limit MS", "replace the problem's time limit");
pub const MEMORY_LIMIT: Flag = Flag("--memory-limit MB", "replace the problem's memory limit");
pub const JUDGE: Flag = Flag(
    "--judge NAME",
    "run that judge's very file, under its rules",
);
pub const DEBUG: Flag = Flag("--debug", "build with overflow checks and debug assertions");
pub const BIN: Flag = Flag("--bin NAME", "take src/bin/NAME.rs as the solution");
pub const CASES: Flag = Flag(
    "--cases DIR",
    "take the cases from DIR instead of testdata/",
);

const MAX_JOBS: usize = 256;

/// How the solution is to be built and run.
pub struct RunOptions {
    pub jobs: usize,
    /// The judge whose file is run in place of Cargo's build.
    pub judge: Option<&'static Judge>,
    pub profile: Profile<'static>,
    time_limit_ms: Option<u64>,
    memory_limit_mb: Option<u64>,
}

impl RunOptions {
    pub fn parse(arguments: &Arguments) -> Result<RunOptions> {
        let jobs = arguments.number(&JOBS, 1..=MAX_JOBS as u64)?;
        if arguments.has(&DEBUG) && arguments.has(&JUDGE) {
            bail!("--debug is for the native build, so it does not go with --judge");
        }
        Ok(RunOptions {
            judge: judge(arguments)?,
            jobs: jobs.map_or_else(all_cores, |jobs| jobs as usize),
            profile: if arguments.has(&DEBUG) {
                Profile::Checked
            } else {
                Profile::Release
            },
            time_limit_ms: arguments.number(&TIME_LIMIT, TIME_LIMITS)?,
            memory_limit_mb: arguments.number(&MEMORY_LIMIT, SIZE_LIMITS)?,
        })
    }

    pub fn backtraces(&self) -> Backtraces {
        match self.profile {
            Profile::Checked => Backtraces::IfAsked,
            _ => Backtraces::Never,
        }
    }

    /// A problem's `own` limits, except for those that the flags replace.
    pub fn limits(&self, own: Limits) -> Limits {
        let cpu = self.time_limit_ms.map_or(own.cpu, Duration::from_millis);
        let memory = self
            .memory_limit_mb
            .map_or(own.memory, |megabytes| megabytes * MEGABYTE);
        Limits::new(cpu, memory, own.output)
    }
}

/// The judge that `--judge` names, if that flag is given.
pub fn judge(arguments: &Arguments) -> Result<Option<&'static Judge>> {
    arguments.value(&JUDGE).map(Judge::named).transpose()
}

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_JOBS))
}
