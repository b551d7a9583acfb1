//! `cargo judge test`

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::making::Maker;
use super::{console, report, Command, Status};
use crate::base::arguments::{Arguments, Flag};
use crate::base::error::{bail, Result};
use crate::base::process::{Limits, MEGABYTE, MOST_AT_ONCE};
use crate::base::scratch::Scratch;
use crate::project::cases::{self, Case};
use crate::project::judges::Judge;
use crate::project::problem::{Problem, SIZE_LIMITS, TIME_LIMITS};
use crate::project::workspace::Workspace;
use crate::stages::build::{self, Profile};
use crate::stages::refusal;
use crate::stages::run::{Runner, Solution};
use crate::stages::submission::Goal;

pub const COMMAND: Command = Command {
    name: "test",
    summary: "Run a problem's cases, and show where each failure first differs",
    flags: &[
        JUDGE,
        CASES,
        RUN,
        ONLY,
        FAIL_FAST,
        JOBS,
        TIME_LIMIT,
        MEMORY_LIMIT,
        DEBUG,
    ],
    example: "cargo judge test --judge uva --only sample",
    run,
};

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
    help: "run the cases whose names contain PATTERN",
};
const FAIL_FAST: Flag = Flag {
    name: "--fail-fast",
    value: None,
    help: "stop at the first failure",
};
const JOBS: Flag = Flag {
    name: "--jobs",
    value: Some("N"),
    help: "run N cases at once (default: one per core)",
};
const TIME_LIMIT: Flag = Flag {
    name: "--time-limit",
    value: Some("MS"),
    help: "replace the problem's time limit",
};
const MEMORY_LIMIT: Flag = Flag {
    name: "--memory-limit",
    value: Some("MB"),
    help: "replace the problem's memory limit",
};
const DEBUG: Flag = Flag {
    name: "--debug",
    value: None,
    help: "build with overflow checks and debug assertions",
};

struct Options<'a> {
    judge: Option<&'static Judge>,
    cases: Option<&'a Path>,
    shell_command: Option<&'a str>,
    only: Option<&'a str>,
    fail_fast: bool,
    jobs: usize,
    time_limit: Option<Duration>,
    memory_limit: Option<u64>,
    profile: Profile,
}

fn run(arguments: &Arguments) -> Result<Status> {
    let options = Options::parse(arguments)?;
    let workspace = Workspace::load()?;
    let packages = super::select(&workspace, &arguments.positional, options.judge)?;
    for flag in [CASES, RUN] {
        super::require_one_problem(arguments, &flag, &packages)?;
    }

    let (mut has_run, mut worst) = (false, Status::Passed);
    let status = super::for_each(&packages, |package| {
        if options.fail_fast && worst != Status::Passed {
            return Ok(worst);
        }
        let problem = Problem::load(&workspace, package)?;
        let cases = options.find_cases(&problem)?;
        if !cases.is_empty() {
            has_run = true;
            worst = worst.max(test(&problem, &cases, &options)?);
        }
        Ok(worst)
    });
    match options.only {
        Some(pattern) if !has_run && status == Status::Passed => {
            bail!("no case matches `{pattern}`")
        }
        _ => Ok(status),
    }
}

fn test(problem: &Problem, cases: &[Case], options: &Options) -> Result<Status> {
    let scratch = problem.workspace.scratch()?;
    let program;
    let solution = match options.shell_command {
        Some(text) => Solution::ShellCommand(text),
        None => {
            program = build_program(problem, options, &scratch)?;
            Solution::Program(&program)
        }
    };
    let checker = build::checker(problem)?;
    let runner = Runner {
        solution,
        limits: Limits {
            time: options.time_limit.unwrap_or(problem.limits.time),
            memory: options.memory_limit.unwrap_or(problem.limits.memory),
            ..problem.limits
        },
        checker: checker.as_deref(),
        comparison: problem.comparison(options.judge),
        scratch: &scratch,
    };

    let width = cases
        .iter()
        .map(|case| case.name.chars().count())
        .fold(0, usize::max);
    let mut passed = 0;
    runner.judge_all(cases, options.jobs, |case, outcome| {
        passed += usize::from(outcome.passed());
        console::result(&report::outcome(&case.name, width, &outcome))?;
        Ok(outcome.passed() || !options.fail_fast)
    })?;
    console::result(&format!(
        "{}: {passed} of {} passed\n",
        problem.name(),
        cases.len()
    ))?;
    Ok(if passed == cases.len() {
        Status::Passed
    } else {
        Status::Failed
    })
}

fn build_program(problem: &Problem, options: &Options, scratch: &Scratch) -> Result<PathBuf> {
    let Some(judge) = options.judge else {
        console::note(&format!("{}: building", problem.name()));
        return build::native(problem, options.profile);
    };
    let language = problem.destination(judge)?.language;
    let name = language.format.file_name(problem.name());
    if let Some(obstacle) = build::obstacle(language.format)? {
        bail!("cannot test {name}: {obstacle}");
    }
    let maker = Maker::new(problem, scratch)?;
    let file = maker.file(language.format, Goal::Fastest)?;
    if let Some(objection) = refusal::to_imports(&file)
        .iter()
        .find(|objection| objection.is_firm)
    {
        bail!("cannot test {name}: {}", objection.reason);
    }
    maker.program(&file, language, scratch)
}

impl<'a> Options<'a> {
    fn parse(arguments: &'a Arguments) -> Result<Options<'a>> {
        if arguments.has(&DEBUG) && (arguments.has(&JUDGE) || arguments.has(&RUN)) {
            bail!("--debug is for the native build, so it goes with neither --judge nor --run");
        }
        let jobs = arguments.number(&JOBS, 1..=MOST_AT_ONCE as u64)?;
        Ok(Options {
            judge: arguments.value(&JUDGE).map(Judge::named).transpose()?,
            cases: arguments.value(&CASES).map(Path::new),
            shell_command: arguments.value(&RUN),
            only: arguments.value(&ONLY),
            fail_fast: arguments.has(&FAIL_FAST),
            jobs: jobs.map_or_else(super::all_cores, |jobs| jobs as usize),
            time_limit: arguments
                .number(&TIME_LIMIT, TIME_LIMITS)?
                .map(Duration::from_millis),
            memory_limit: arguments
                .number(&MEMORY_LIMIT, SIZE_LIMITS)?
                .map(|megabytes| megabytes * MEGABYTE),
            profile: if arguments.has(&DEBUG) {
                Profile::Checked
            } else {
                Profile::Release
            },
        })
    }

    fn find_cases(&self, problem: &Problem) -> Result<Vec<Case>> {
        let folder = self
            .cases
            .map_or_else(|| problem.cases_folder(), Path::to_owned);
        let mut cases = cases::find(&folder, problem.checker.is_none())?;
        if let Some(pattern) = self.only {
            cases::keep_matching(&mut cases, pattern);
        }
        Ok(cases)
    }
}
