//! The flags of `cargo judge test`.

use std::path::Path;

use crate::base::{bail, Result};
use crate::commands::arguments::{Arguments, Flag};
use crate::commands::flags::{
    RunOptions, BIN, CASES, DEBUG, JOBS, JUDGE, MEMORY_LIMIT, TIME_LIMIT,
};

pub const FLAGS: &[Flag] = &[
    JUDGE,
    BIN,
    CASES,
    RUN,
    ONLY,
    SHOW,
    WATCH,
    FAIL_FAST,
    JOBS,
    TIME_LIMIT,
    MEMORY_LIMIT,
    DEBUG,
];
pub const FOR_ONE_PROBLEM: [Flag; 2] = [CASES, RUN];
/// The flags that can change a case's verdict, which the command to rerun it must repeat.
const FOR_A_RERUN: [Flag; 7] = [JUDGE, BIN, CASES, RUN, TIME_LIMIT, MEMORY_LIMIT, DEBUG];

const RUN: Flag = Flag(
    "--run COMMAND",
    "judge a shell command instead of the crate",
);
const ONLY: Flag = Flag(
    "--only PATTERN",
    "run that case, or those whose names contain PATTERN",
);
const SHOW: Flag = Flag("--show", "print each case's whole output and stderr");
const WATCH: Flag = Flag("--watch", "run again whenever the source or a case changes");
const FAIL_FAST: Flag = Flag("--fail-fast", "stop at the first failure");

pub struct Options<'a> {
    pub cases: Option<&'a Path>,
    pub shell_command: Option<&'a str>,
    pub only: Option<&'a str>,
    pub shows_all: bool,
    pub watches: bool,
    pub fail_fast: bool,
    pub run_options: RunOptions,
    pub rerun_flags: Vec<&'a str>,
}

impl<'a> Options<'a> {
    pub fn parse(arguments: &'a Arguments) -> Result<Options<'a>> {
        if arguments.has(&DEBUG) && arguments.has(&RUN) {
            bail!("--debug is for the native build, so it does not go with --run");
        }
        if arguments.has(&BIN) && arguments.has(&RUN) {
            bail!("--bin and --run each name the solution, so give only one of them");
        }

        Ok(Options {
            rerun_flags: arguments.repeated(&FOR_A_RERUN),
            cases: arguments.value(&CASES).map(Path::new),
            shell_command: arguments.value(&RUN),
            only: arguments.value(&ONLY),
            shows_all: arguments.has(&SHOW),
            watches: arguments.has(&WATCH),
            fail_fast: arguments.has(&FAIL_FAST),
            run_options: RunOptions::parse(arguments)?,
        })
    }
}
