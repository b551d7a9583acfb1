//! The flags of `cargo judge test`.

use std::path::Path;

use crate::base::{bail, Result};
use crate::commands::arguments::{Arguments, Flag};
use crate::commands::flags::{RunOptions, DEBUG, JOBS, MEMORY_LIMIT, TIME_LIMIT};
use crate::project::Judge;

pub const FLAGS: &[Flag] = &[
    JUDGE,
    CASES,
    RUN,
    ONLY,
    FAIL_FAST,
    JOBS,
    TIME_LIMIT,
    MEMORY_LIMIT,
    DEBUG,
];
pub const FOR_ONE_PROBLEM: [Flag; 2] = [CASES, RUN];
/// The flags that can change a case's verdict, which the command to rerun it must repeat.
const FOR_A_RERUN: [Flag; 6] = [JUDGE, CASES, RUN, TIME_LIMIT, MEMORY_LIMIT, DEBUG];

const JUDGE: Flag = Flag(
    "--judge NAME",
    "run that judge's file, under its comparison",
);
const CASES: Flag = Flag(
    "--cases DIR",
    "take the cases from DIR instead of testdata/",
);
const RUN: Flag = Flag(
    "--run COMMAND",
    "judge a shell command instead of the crate",
);
const ONLY: Flag = Flag(
    "--only PATTERN",
    "run that case, or those whose names contain PATTERN",
);
const FAIL_FAST: Flag = Flag("--fail-fast", "stop at the first failure");

pub struct Options<'a> {
    pub judge: Option<&'static Judge>,
    pub cases: Option<&'a Path>,
    pub shell_command: Option<&'a str>,
    pub only: Option<&'a str>,
    pub fail_fast: bool,
    pub run_options: RunOptions,
    pub rerun_flags: Vec<&'a str>,
}

impl<'a> Options<'a> {
    pub fn parse(arguments: &'a Arguments) -> Result<Options<'a>> {
        if arguments.has(&DEBUG) && (arguments.has(&JUDGE) || arguments.has(&RUN)) {
            bail!("--debug is for the native build, so it goes with neither --judge nor --run");
        }

        Ok(Options {
            rerun_flags: arguments.repeated(&FOR_A_RERUN),
            judge: arguments.value(&JUDGE).map(Judge::named).transpose()?,
            cases: arguments.value(&CASES).map(Path::new),
            shell_command: arguments.value(&RUN),
            only: arguments.value(&ONLY),
            fail_fast: arguments.has(&FAIL_FAST),
            run_options: RunOptions::parse(arguments)?,
        })
    }
}
