//! The flags of `cargo judge test`.

use std::path::Path;

use crate::base::{bail, Result};
use crate::commands::arguments::{Arguments, Flag};
use crate::commands::flags::{self, RunOptions, DEBUG, JOBS, MEMORY_LIMIT, TIME_LIMIT};
use crate::process::Limits;
use crate::project::{Judge, Problem};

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
/// Those that can change a case's verdict.
const FOR_A_RERUN: [Flag; 6] = [JUDGE, CASES, RUN, TIME_LIMIT, MEMORY_LIMIT, DEBUG];

const JUDGE: Flag = Flag {
    name: "--judge",
    value: Some("NAME"),
    help: "run that judge's file, under its comparison",
};
const CASES: Flag = Flag {
    name: "--cases",
    value: Some("DIR"),
    help: "take the cases from DIR instead of testdata/",
};
const RUN: Flag = Flag {
    name: "--run",
    value: Some("COMMAND"),
    help: "judge a shell command instead of the crate",
};
const ONLY: Flag = Flag {
    name: "--only",
    value: Some("PATTERN"),
    help: "run that case, or those whose names contain PATTERN",
};
const FAIL_FAST: Flag = Flag {
    name: "--fail-fast",
    value: None,
    help: "stop at the first failure",
};

pub struct Options<'a> {
    pub judge: Option<&'static Judge>,
    pub cases: Option<&'a Path>,
    pub shell_command: Option<&'a str>,
    pub only: Option<&'a str>,
    pub fail_fast: bool,
    pub run_options: RunOptions,
    /// The words that make another run judge as this one does.
    pub rerun_flags: Vec<&'a str>,
}

impl<'a> Options<'a> {
    pub fn parse(arguments: &'a Arguments) -> Result<Options<'a>> {
        if arguments.has(&DEBUG) && (arguments.has(&JUDGE) || arguments.has(&RUN)) {
            bail!("--debug is for the native build, so it goes with neither --judge nor --run");
        }

        Ok(Options {
            rerun_flags: flags::repeated(arguments, &FOR_A_RERUN),
            judge: arguments.value(&JUDGE).map(Judge::named).transpose()?,
            cases: arguments.value(&CASES).map(Path::new),
            shell_command: arguments.value(&RUN),
            only: arguments.value(&ONLY),
            fail_fast: arguments.has(&FAIL_FAST),
            run_options: RunOptions::parse(arguments)?,
        })
    }

    /// The problem's, with those that the flags replace.
    pub fn limits(&self, problem: &Problem) -> Limits {
        self.run_options
            .limits(problem.limits_at(self.judge_of_limits()))
    }

    /// The judge whose limits on the stack and on address space apply. None apply to a shell command:
    /// it may be anything, and an interpreter reserves far more than it uses.
    pub fn judge_of_limits(&self) -> Option<&'static Judge> {
        self.judge.filter(|_| self.shell_command.is_none())
    }
}
