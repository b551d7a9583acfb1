//! The flags that `test` and `stress` share.

use std::thread;
use std::time::Duration;

use super::arguments::{Arguments, Flag};
use crate::base::Result;
use crate::judging::build::Profile;
use crate::process::{Limits, MEGABYTE};
use crate::project::{SIZE_LIMITS, TIME_LIMITS};

pub const JOBS: Flag = Flag {
    name: "--jobs",
    value: Some("N"),
    help: "run N cases at once (default: one per core)",
};
pub const TIME_LIMIT: Flag = Flag {
    name: "--time-limit",
    value: Some("MS"),
    help: "replace the problem's time limit",
};
pub const MEMORY_LIMIT: Flag = Flag {
    name: "--memory-limit",
    value: Some("MB"),
    help: "replace the problem's memory limit",
};
pub const DEBUG: Flag = Flag {
    name: "--debug",
    value: None,
    help: "build with overflow checks and debug assertions",
};

/// The most cases that may run at once.
const MAX_JOBS: usize = 256;

/// How the solution is to be built and run.
pub struct RunOptions {
    pub jobs: usize,
    pub profile: Profile,
    time_limit: Option<Duration>,
    memory_limit: Option<u64>,
}

impl RunOptions {
    pub fn parse(arguments: &Arguments) -> Result<RunOptions> {
        let jobs = arguments.number(&JOBS, 1..=MAX_JOBS as u64)?;
        Ok(RunOptions {
            jobs: jobs.map_or_else(all_cores, |jobs| jobs as usize),
            profile: match arguments.has(&DEBUG) {
                true => Profile::Checked,
                false => Profile::Release,
            },
            time_limit: arguments
                .number(&TIME_LIMIT, TIME_LIMITS)?
                .map(Duration::from_millis),
            memory_limit: arguments
                .number(&MEMORY_LIMIT, SIZE_LIMITS)?
                .map(|megabytes| megabytes * MEGABYTE),
        })
    }

    /// A problem's `own`, with those that the flags replace.
    pub fn limits(&self, own: Limits) -> Limits {
        let (cpu, memory) = (
            self.time_limit.unwrap_or(own.cpu),
            self.memory_limit.unwrap_or(own.memory),
        );
        Limits {
            counts_address_space: own.counts_address_space,
            ..Limits::new(cpu, memory, own.output)
        }
    }
}

/// The words that give those of `flags` again that were given.
pub fn repeated<'a>(arguments: &'a Arguments, flags: &[Flag]) -> Vec<&'a str> {
    let given = flags.iter().filter(|flag| arguments.has(flag));
    let words_of = |flag: &Flag| [Some(flag.name), flag.value.and(arguments.value(flag))];
    given.flat_map(words_of).flatten().collect()
}

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_JOBS))
}
