//! `cargo judge test`

mod options;
mod scoreboard;
mod watch;
mod watched_files;

use super::arguments::Arguments;
use super::flags::RunOptions;
use super::report::Remarks;
use super::{builder, console, hints, report, selection, Status, Subcommand};
use crate::base::{bail, spelling, Result};
use crate::judging::run::{Kept, Runner, Solution};
use crate::project::cargo::Profile;
use crate::project::{cases, Case, Entry, Problem};
use options::Options;
use scoreboard::Scoreboard;

pub const COMMAND: Subcommand = Subcommand {
    name: "test",
    summary: "Judge a problem's cases, and show what went wrong in each failure",
    operands: "[PROBLEM...]",
    about_operands: super::ABOUT_PROBLEMS,
    flags: options::FLAGS,
    example: "test --judge uva --fail-fast",
    run,
};

fn run(arguments: &Arguments) -> Result<Status> {
    let options = Options::parse(arguments)?;
    if options.watches {
        watch::run(arguments, &options)
    } else {
        test_selected(arguments, &options)
    }
}

/// Judges one case, as `test` does when it is given no flags.
pub fn test_case(problem: &Problem, case: Case) -> Result<Status> {
    test(
        problem,
        &mut [case],
        &Options::parse(&Arguments::default())?,
    )
}

fn select(arguments: &Arguments, options: &Options) -> Result<Vec<Entry>> {
    selection::select(
        arguments,
        options.run_options.judge,
        &options::FOR_ONE_PROBLEM,
    )
}

fn test_selected(arguments: &Arguments, options: &Options) -> Result<Status> {
    let (mut has_run, mut worst, mut names) = (false, Status::Passed, Vec::new());
    let status = super::for_each(&select(arguments, options)?, |entry| {
        if options.fail_fast && worst != Status::Passed {
            return Ok(worst);
        }
        let problem = selection::load(entry, arguments)?;
        let mut cases = selection::find_cases(&problem, options.cases)?;
        if let Some(pattern) = options.only {
            names.extend(cases.iter().map(|case| case.name.clone()));
            cases::keep_matching(&mut cases, pattern);
        }
        if !cases.is_empty() {
            has_run = true;
            worst = worst.max(test(&problem, &mut cases, options)?);
        }
        report::missing::answers(&problem, &cases).map_or(Ok(worst), Err)
    });
    let (Some(pattern), false, Status::Passed) = (options.only, has_run, status) else {
        return Ok(status);
    };
    match spelling::nearest(
        pattern,
        &names.iter().map(String::as_str).collect::<Vec<_>>(),
    ) {
        Some(meant) => bail!("no case matches `{pattern}`; did you mean `{meant}`?"),
        None => bail!("no case matches `{pattern}`"),
    }
}

/// Some of `cases` may get an answer, whose file is gone when this returns.
fn test(problem: &Problem, cases: &mut [Case], options: &Options) -> Result<Status> {
    let scratch = problem.workspace.work_folder().scratch()?;
    let RunOptions {
        judge,
        profile,
        jobs,
        ..
    } = options.run_options;
    let built;
    let (solution, warnings) = match options.shell_command {
        Some(text) => (Solution::ShellCommand(text), &[][..]),
        None => {
            if judge.is_none() {
                console::note(&format!("{}: building", problem.name));
            }
            built = builder::solution(problem, judge, profile, &scratch)?;
            (Solution::Program(&built.program), &built.warnings[..])
        }
    };
    if options.shows_all {
        warnings
            .iter()
            .for_each(|warning| console::warning(warning.trim_start_matches("warning: ")));
    }
    let validator = builder::validator(problem, &scratch)?;
    builder::naive_answers(problem, cases, &scratch)?;
    let runner = Runner {
        limits: options.run_options.limits(problem.limits),
        kept: if options.shows_all {
            Kept::WHOLE
        } else {
            Kept::EXCERPTS
        },
        backtraces: options.run_options.backtraces(),
        ..Runner::new(problem, judge, solution, validator.as_ref(), &scratch)
    };

    let mut scoreboard = Scoreboard::new(problem.name, cases, options.shows_all);
    let (mut remarks, mut first_wrong) = (Remarks::default(), None);
    let rerun = |case: &Case| report::rerun(problem, options.rerun_flags.iter().copied(), case);
    runner.judge_all(cases, jobs, |case, outcome| {
        scoreboard.record(case, &outcome, &rerun(case))?;
        remarks.record(case, &outcome);
        if outcome.is_wrong_answer() {
            first_wrong.get_or_insert_with(|| case.clone());
        }
        Ok(!(outcome.failed() && options.fail_fast))
    })?;
    let status = scoreboard.finish();
    if status == Ok(Status::Failed) && options.shell_command.is_none() {
        if judge.is_none() {
            hints::on_mixed_streams(problem, &runner);
        }
        if let Some(case) = first_wrong.as_ref().filter(|_| profile != Profile::Checked) {
            hints::on_overflow(problem, &runner, case);
        }
        if let Some(case) = first_wrong.as_ref().filter(|_| !options.shows_all) {
            hints::on_warnings(warnings, &rerun(case));
        }
    }
    remarks.warn_of_stack();
    if !options.shows_all {
        remarks.note_stderr();
    }
    status
}
