//! `cargo judge test`

mod options;
mod scoreboard;
mod watch;
mod watched_files;

use super::arguments::Arguments;
use super::builder;
use super::report::Remarks;
use super::{console, report, selection, workspace, Status, Subcommand};
use crate::base::{bail, spelling, Result, Scratch};
use crate::bundle::source;
use crate::judging::run::{Kept, Runner, Solution};
use crate::project::cargo::Profile;
use crate::project::{cases, Case, Package, Problem, Workspace};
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
    test(problem, &[case], &Options::parse(&Arguments::default())?)
}

fn select<'a>(
    workspace: &'a Workspace,
    arguments: &Arguments,
    options: &Options,
) -> Result<Vec<&'a Package>> {
    let packages = selection::select(workspace, &arguments.positional, options.run_options.judge)?;
    selection::require_one_problem(arguments, &options::FOR_ONE_PROBLEM, &packages)?;
    Ok(packages)
}

fn test_selected(arguments: &Arguments, options: &Options) -> Result<Status> {
    let workspace = workspace::load()?;
    let packages = select(&workspace, arguments, options)?;
    let (mut has_run, mut worst, mut names) = (false, Status::Passed, Vec::new());
    let status = super::for_each(&packages, |package| {
        if options.fail_fast && worst != Status::Passed {
            return Ok(worst);
        }
        let problem = Problem::load_with_binary(&workspace, package, options.binary)?;
        let problem = problem.with_judge(options.run_options.judge)?;
        let mut cases = selection::find_cases(options.cases.unwrap_or(&problem.cases_folder()))?;
        if let Some(pattern) = options.only {
            names.extend(cases.iter().map(|case| case.name.clone()));
            cases::keep_matching(&mut cases, pattern);
        }
        if !cases.is_empty() {
            has_run = true;
            worst = worst.max(test(&problem, &cases, options)?);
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

fn test(problem: &Problem, cases: &[Case], options: &Options) -> Result<Status> {
    let scratch = problem.workspace.work_folder().scratch()?;
    let (judge, profile) = (options.run_options.judge, options.run_options.profile);
    let program;
    let solution = match options.shell_command {
        Some(text) => Solution::ShellCommand(text),
        None => {
            if judge.is_none() {
                console::note(&format!("{}: building", problem.name()));
            }
            program = builder::solution(problem, judge, profile, &scratch)?;
            Solution::Program(&program)
        }
    };
    let validator = builder::validator(problem, &scratch)?;
    let runner = Runner {
        limits: options.run_options.limits(problem.limits),
        kept: if options.shows_all {
            Kept::WHOLE
        } else {
            Kept::EXCERPTS
        },
        allows_backtraces: profile == Profile::Checked,
        ..Runner::new(problem, judge, solution, validator.as_ref(), &scratch)
    };

    let mut scoreboard = Scoreboard::new(problem.name(), cases, options.shows_all);
    let mut remarks = Remarks::default();
    runner.judge_all(cases, options.run_options.jobs, |case, outcome| {
        let rerun = report::rerun(problem, options.rerun_flags.iter().copied(), case);
        scoreboard.record(case, &outcome, &rerun)?;
        remarks.record(case, &outcome);
        Ok(!(outcome.failed() && options.fail_fast))
    })?;
    let status = scoreboard.finish();
    if status == Ok(Status::Failed) && options.shell_command.is_none() && judge.is_none() {
        hint_at_mixed_streams(problem, &scratch);
    }
    remarks.warn_of_stack();
    if !options.shows_all {
        remarks.note_stderr();
    }
    status
}

/// `bundle` refuses such a solution. One that cannot be bundled at all simply gets no hint.
fn hint_at_mixed_streams(problem: &Problem, scratch: &Scratch) {
    if let Ok(Some(cause)) = source::mixed_streams(problem, scratch) {
        console::note(&format!("hint: {cause}"));
    }
}
