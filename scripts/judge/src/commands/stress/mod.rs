//! `cargo judge stress`

mod failure;
mod helpers;
mod summary;

use std::time::Instant;

use super::arguments::{Arguments, Flag};
use super::flags::{RunOptions, BIN, DEBUG, JOBS, JUDGE, MEMORY_LIMIT, TIME_LIMIT};
use super::progress::Progress;
use super::{builder, console, report, selection, Status, Subcommand};
use crate::base::Result;
use crate::judging::build;
use crate::judging::run::{Runner, Solution};
use crate::judging::stress::{CaseSources, SeedFailure, Stress};
use crate::project::Role;
use failure::FailureReport;
use summary::Summary;

pub const COMMAND: Subcommand = Subcommand {
    name: "stress",
    summary: "Judge random inputs until one fails, shrink it, and save it as a case",
    operands: "[PROBLEM]",
    about_operands: super::ABOUT_ONE_PROBLEM,
    flags: &[
        SEED,
        RUNS,
        JUDGE,
        BIN,
        JOBS,
        TIME_LIMIT,
        MEMORY_LIMIT,
        DEBUG,
    ],
    example: "stress uva340 --runs 10000",
    run,
};

const SEED: Flag = Flag(
    "--seed N",
    "start at that seed; each run takes the next (default: 1)",
);
const RUNS: Flag = Flag("--runs N", "stop after N inputs (default: 1000)");

const MAX_RUNS: u64 = 1_000_000_000;

fn run(arguments: &Arguments) -> Result<Status> {
    let first_seed = arguments.number(&SEED, 0..=u64::MAX)?.unwrap_or(1);
    let runs = arguments.number(&RUNS, 1..=MAX_RUNS)?.unwrap_or(1000);
    let run_options = RunOptions::parse(arguments)?;
    let entry = selection::one(COMMAND.name, arguments)?;
    let problem = &selection::load(&entry, arguments)?;
    helpers::require(problem)?;
    builder::check_for_templates(problem)?;

    console::note(&format!("{}: building", problem.name));
    let scratch = &problem.workspace.work_folder().scratch()?;
    let solution = builder::solution(problem, run_options.judge, run_options.profile, scratch)?;
    let built = build::helpers(
        problem,
        &Role::ALL,
        run_options.profile,
        scratch,
        builder::announce_compiling,
    )?;
    let validator = built.validator(problem);
    let stress = &Stress {
        runner: Runner {
            limits: run_options.limits(problem.limits),
            backtraces: run_options.backtraces(),
            ..Runner::new(
                problem,
                run_options.judge,
                Solution::Program(&solution.program),
                validator.as_ref(),
                scratch,
            )
        },
        sources: CaseSources {
            generator: built.required(Role::Generator)?,
            naive: built.invocation(Role::Naive),
        },
    };
    helpers::check(problem, stress)?;
    let (name, jobs) = (problem.name, run_options.jobs);
    let Some((seed, failure)) = search(name, stress, first_seed, runs as usize, jobs)? else {
        return Ok(Status::Passed);
    };
    let failure_report = FailureReport {
        problem,
        stress,
        seed,
        warnings: &solution.warnings,
        rerun_flags: &arguments.repeated(&[JUDGE, BIN, TIME_LIMIT, MEMORY_LIMIT, DEBUG]),
    };
    failure_report
        .shrink_and_save(failure)
        .map(|()| Status::Failed)
}

/// Returns the first seed that fails, with its failure. If all pass, prints the summary.
fn search(
    name: &str,
    stress: &Stress,
    first_seed: u64,
    runs: usize,
    jobs: usize,
) -> Result<Option<(u64, SeedFailure)>> {
    let inputs = report::count(runs, "input");
    console::note(&format!(
        "{name}: judging {inputs} from seed {first_seed} on, {jobs} at a time"
    ));
    let (start, mut progress, mut summary) =
        (Instant::now(), Progress::default(), Summary::default());
    progress.show_bar(0, runs, "");
    let found = stress.search(first_seed, runs, jobs, |passed| {
        summary.record(passed);
        let rate = summary.count as f64 / start.elapsed().as_secs_f64();
        progress.show_bar(summary.count, runs, &format!(", {rate:.0} a second"));
    })?;
    progress.clear();
    if found.is_none() {
        let checks_outputs = stress.sources.naive.is_some() || stress.runner.validator.is_some();
        summary.print(name, checks_outputs, start.elapsed())?;
    }
    Ok(found)
}
