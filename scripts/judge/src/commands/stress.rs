//! `cargo judge stress`

use std::time::Instant;

use super::console::{self, Palette, Style};
use super::progress::Progress;
use super::report::{self, Entry};
use super::{Command, Status, DEBUG, JOBS};
use crate::base::arguments::{Arguments, Flag};
use crate::base::changes::Changes;
use crate::base::error::{bail, error, At, Error, Result};
use crate::base::text;
use crate::project::cases;
use crate::project::problem::Problem;
use crate::project::saving::{self, Contents, Saved};
use crate::project::workspace::Workspace;
use crate::stages::build::{self, Profile};
use crate::stages::run::{Fault, Runner, Solution};
use crate::stages::stress::{count_tokens, Failure, Shrunk, Sources, Stress, LONGEST_SHRINKING};

pub const COMMAND: Command = Command {
    name: "stress",
    summary: "Judge random inputs until one fails, shrink it, and save it as a case",
    operands: "[PROBLEM]",
    about_operands: "No PROBLEM means the one whose folder you stand in.",
    flags: &[SEED, RUNS, JOBS, DEBUG],
    example: "stress uva340 --runs 10000",
    run,
};

const SEED: Flag = Flag {
    name: "--seed",
    value: Some("N"),
    help: "start at that seed; each run takes the next (default: 1)",
};
const RUNS: Flag = Flag {
    name: "--runs",
    value: Some("N"),
    help: "stop after N inputs (default: 1000)",
};

const MOST_RUNS: u64 = 1_000_000_000;

fn run(arguments: &Arguments) -> Result<Status> {
    let first_seed = arguments.number(&SEED, 0..=u64::MAX)?.unwrap_or(1);
    let runs = arguments.number(&RUNS, 1..=MOST_RUNS)?.unwrap_or(1000);
    let (jobs, profile) = (super::jobs(arguments)?, super::profile(arguments));
    let workspace = Workspace::load()?;
    let packages = super::select(&workspace, &arguments.positional, None)?;
    let problem = &Problem::load(&workspace, super::only_one("`stress`", &packages)?)?;
    let generator = match (problem.generator, problem.naive, problem.validator) {
        (None, ..) => return Err(lacks(problem, "`generator`")),
        (_, None, None) => return Err(lacks(problem, "`naive` solution or `checker`")),
        (Some(generator), ..) => generator,
    };

    console::note(&format!("{}: building", problem.name()));
    let helpers = problem
        .naive
        .into_iter()
        .chain(problem.validator.map(|(_, it)| it));
    let built = build::targets(problem, helpers.chain([generator, problem.binary]), profile)?;
    let (solution, validator) = (built.path_of(problem.binary)?, built.validator(problem)?);
    let stress = Stress {
        runner: Runner {
            solution: Solution::Program(&solution),
            limits: problem.limits,
            validator: validator.as_ref(),
            comparison: problem.comparison(None),
            allows_backtraces: profile == Profile::Checked,
            scratch: &workspace.scratch()?,
        },
        sources: Sources {
            generator: built.path_of(generator)?,
            naive: problem
                .naive
                .map(|naive| built.path_of(naive))
                .transpose()?,
        },
    };
    let session = Session {
        problem,
        stress,
        debug_flag: arguments.has(&DEBUG).then_some(DEBUG.name),
    };
    let Some((seed, mut failure)) = session.search(first_seed, runs as usize, jobs)? else {
        return Ok(Status::Passed);
    };
    let shrinking = session.shrink(seed, &mut failure)?;
    session.save_and_show(seed, &failure, &shrinking)?;
    session.warn_of_wrong_naive().map(|()| Status::Failed)
}

fn lacks(problem: &Problem, what: &str) -> Error {
    let remedy = report::call(["new", problem.name(), "--stress"]);
    error!(
        "{} has no {what}; `{remedy}` adds a template",
        problem.name()
    )
}

fn size(input: &[u8]) -> String {
    format!(
        "{} ({})",
        report::count(count_tokens(input), "token"),
        report::count(input.len(), "byte")
    )
}

struct Session<'a> {
    problem: &'a Problem<'a>,
    stress: Stress<'a>,
    debug_flag: Option<&'static str>,
}

impl Session<'_> {
    /// Prints the summary if all pass.
    fn search(&self, first_seed: u64, runs: usize, jobs: usize) -> Result<Option<(u64, Failure)>> {
        let name = self.problem.name();
        console::note(&format!(
            "{name}: judging {} from seed {first_seed} on, {jobs} at a time",
            report::count(runs, "input")
        ));
        let (start, mut progress, mut passed) = (Instant::now(), Progress::default(), 0);
        progress.show_bar(0, runs, "");
        let found = self.stress.search(first_seed, runs, jobs, || {
            passed += 1;
            let rate = passed as f64 / start.elapsed().as_secs_f64();
            progress.show_bar(passed, runs, &format!(", {rate:.0} a second"));
        })?;
        progress.clear();
        if found.is_none() {
            let score = Palette::of_stdout()
                .paint(Style::Good, &format!("{name}: {runs} of {runs} passed"));
            let (seconds, next) = (
                start.elapsed().as_secs_f64(),
                first_seed.wrapping_add(runs as u64),
            );
            console::result(&format!(
                "{score} in {seconds:.1} s; for other inputs, pass --seed {next}\n"
            ))?;
        }
        Ok(found)
    }

    /// Gives a phrase on how that went.
    fn shrink(&self, seed: u64, failure: &mut Failure) -> Result<String> {
        let code = match &failure.outcome.verdict {
            Ok(verdict) => verdict.code(),
            Err(fault) => return Err(self.blame(seed, failure, fault)?),
        };
        let (start, before, mut progress) =
            (Instant::now(), size(&failure.input), Progress::default());
        console::note(&format!(
            "{}: seed {seed} gets {code}; shrinking its input",
            self.problem.name()
        ));
        let shrunk = self.stress.shrink(seed, failure, |input| {
            progress.show(|| format!("down to {}", size(input)))
        })?;
        let (after, seconds) = (size(&failure.input), start.elapsed().as_secs_f64());
        let done = format!("shrunk from {before} to {after} in {seconds:.1} s");
        Ok(match shrunk {
            Shrunk::Fully => done,
            Shrunk::UntilOutOfBudget => done + ", and a smaller one may exist",
            Shrunk::UntilOutOfTime => format!("{done}; shrinking stops after {} s, so another run may get further", LONGEST_SHRINKING.as_secs()),
            Shrunk::NotRecorded => "not shrunk, which needs a generator on testkit's `generator::run`".into(),
            Shrunk::NotRepeatable => "not shrunk, because the generator prints another input for the same seed; does it use the time, or a HashMap's order?".into(),
            Shrunk::NotStuck => "not shrunk, because the solution is slow and not stuck: smaller inputs pass".into(),
        })
    }

    fn save_and_show(&self, seed: u64, failure: &Failure, shrinking: &str) -> Result {
        if let Err(fault) = &failure.outcome.verdict {
            return Err(self.blame(seed, failure, fault)?);
        }
        let contents = Contents {
            input: &failure.input,
            answer: failure.answer.as_deref(),
        };
        let name = |number| match number {
            1 => format!("stress-{seed}"),
            _ => format!("stress-{seed}-{number}"),
        };
        let folder = self.problem.cases_folder();
        let saved = Changes::attempt(|changes| saving::save(&folder, &[contents], name, changes));
        let saved = saved
            .map_err(|cause| error!("seed {seed} fails, but its case cannot be saved: {cause}"))?;
        let [(case, saved)] = &saved[..] else {
            bail!("no case was saved")
        };

        let rerun = report::rerun(self.problem, self.debug_flag, case);
        let entry = Entry::new(case, &failure.outcome, &rerun, Palette::of_stdout())?
            .with_answer(failure.answer.as_deref());
        let place = match (saved, report::path(&case.input)) {
            (Saved::New, path) => format!("saved as {path}"),
            (Saved::Known, path) => format!("already there as {path}"),
            (Saved::KnownOtherwise, path) => {
                format!("already there as {path}, but not with the naive solution's answer")
            }
        };
        let problem = self.problem.name();
        console::result(&format!(
            "{}{problem}: seed {seed} fails; {shrinking}\n{problem}: {place}\n",
            entry.in_full(text::width(&case.name))?
        ))
    }

    /// A template that was left as it is gives a find at once, with a wrong answer.
    fn warn_of_wrong_naive(&self) -> Result {
        let cases = cases::list(&self.problem.cases_folder())?.cases;
        if let Some((case, verdict)) = self.stress.doubt_naive(&cases)? {
            console::warning(&format!(
                "the naive solution itself gets {} on {}. If it is the one that is wrong, delete the cases that it has answered",
                verdict.code(), report::path(&case.input)
            ));
        }
        Ok(())
    }

    /// The error for a seed on which a helper went wrong. Its input is kept, though not as a case.
    fn blame(&self, seed: u64, failure: &Failure, fault: &Fault) -> Result<Error> {
        let (name, seed) = (self.problem.name(), seed.to_string());
        let path = self
            .problem
            .workspace
            .work_folder()
            .join(format!("{name}-{seed}.in"));
        let mut place = format!("seed {seed}");
        if !failure.input.is_empty() {
            std::fs::write(&path, &failure.input).at(&path)?;
            place += &format!(", kept as {}", report::path(&path));
        }
        let rerun = report::call(
            ["stress", name, "--seed", &seed]
                .into_iter()
                .chain(self.debug_flag),
        );
        Ok(report::blame(fault, &place, &failure.outcome, &rerun))
    }
}
