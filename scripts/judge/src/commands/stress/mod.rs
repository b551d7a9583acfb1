//! `cargo judge stress`

mod failure;
mod helpers;

use std::time::Instant;

use super::arguments::{Arguments, Flag};
use super::console::{self, Palette, Style};
use super::flags::{RunOptions, DEBUG, JOBS, MEMORY_LIMIT, TIME_LIMIT};
use super::progress::Progress;
use super::{report, selection, Status, Subcommand};
use crate::base::Result;
use crate::judging::build::{self, Profile};
use crate::judging::run::{Runner, Solution};
use crate::judging::stress::{CaseSources, SeedFailure, Stress};
use crate::project::Problem;
use failure::FailureReport;

pub const COMMAND: Subcommand = Subcommand {
    name: "stress",
    summary: "Judge random inputs until one fails, shrink it, and save it as a case",
    operands: "[PROBLEM]",
    about_operands: "No PROBLEM means the one whose folder you stand in.",
    flags: &[SEED, RUNS, JOBS, TIME_LIMIT, MEMORY_LIMIT, DEBUG],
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
    let workspace = selection::load_workspace(&arguments.positional)?;
    let packages = selection::select(&workspace, &arguments.positional, None)?;
    let problem = &Problem::load(&workspace, selection::only_one("`stress`", &packages)?)?;
    let generator = helpers::require(problem)?;

    console::note(&format!("{}: building", problem.name()));
    let scratch = &workspace.work_folder().scratch()?;
    let solution = build::solution(problem, run_options.profile, scratch)?;
    let optional = [problem.naive, problem.validator.map(|(_, example)| example)];
    let examples = Vec::from_iter(optional.into_iter().flatten().chain([generator]));
    let built = build::helpers(problem, &examples, run_options.profile, scratch)?;
    let validator = built.validator(problem);
    let stress = &Stress {
        runner: Runner {
            judge: None,
            solution: Solution::Program(&solution),
            limits: run_options.limits(problem.limits),
            validator: validator.as_ref(),
            comparison: problem.comparison(None),
            allows_backtraces: run_options.profile == Profile::Checked,
            scratch,
        },
        sources: CaseSources {
            generator: built.path_of(generator),
            naive: problem.naive.map(|it| built.path_of(it)),
        },
    };
    helpers::check(problem, stress)?;
    let (name, jobs) = (problem.name(), run_options.jobs);
    let Some((seed, failure)) = search(name, stress, first_seed, runs as usize, jobs)? else {
        return Ok(Status::Passed);
    };
    let failure_report = FailureReport {
        problem,
        stress,
        seed,
        rerun_flags: &arguments.repeated(&[TIME_LIMIT, MEMORY_LIMIT, DEBUG]),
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
    let (start, mut progress, mut passed) = (Instant::now(), Progress::default(), 0);
    let (mut first_input, mut has_varied) = (None, false);
    progress.show_bar(0, runs, "");
    let found = stress.search(first_seed, runs, jobs, |input| {
        passed += 1;
        has_varied |= *first_input.get_or_insert(input) != input;
        let rate = passed as f64 / start.elapsed().as_secs_f64();
        progress.show_bar(passed, runs, &format!(", {rate:.0} a second"));
    })?;
    progress.clear();
    if found.is_some() {
        return Ok(found);
    }
    if runs > 1 && !has_varied {
        console::warning(
            "the generator printed the same for every seed, so only one input was judged",
        );
    }
    let score = format!("{name}: {runs} of {runs} passed");
    let score = Palette::of_stdout().paint(Style::Good, &score);
    let seconds = start.elapsed().as_secs_f64();
    let next = first_seed.wrapping_add(runs as u64);
    console::result(&format!(
        "{score} in {seconds:.1} s; for other inputs, pass --seed {next}\n"
    ))?;
    Ok(None)
}
