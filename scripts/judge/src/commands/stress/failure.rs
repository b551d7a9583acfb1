//! Shrinks, saves and shows the input of a seed that fails.

use std::fs;
use std::time::Instant;

use crate::base::{error, text, At, Result};
use crate::commands::console::{self, Palette};
use crate::commands::hints;
use crate::commands::progress::Progress;
use crate::commands::report::{self, fault, layout, CaseReport};
use crate::commands::workspace::lock_for_changes;
use crate::create::changes::Changes;
use crate::create::saving::{self, NewCase, Saved};
use crate::judging::run::{Resource, Verdict};
use crate::judging::stress::{
    count_tokens, JudgedInput, SeedFailure, ShrinkOutcome, Stress, SHRINK_TIMEOUT,
};
use crate::project::{Case, Problem};

pub struct FailureReport<'a> {
    pub problem: &'a Problem<'a>,
    pub stress: &'a Stress<'a>,
    pub seed: u64,
    /// What rustc has said of the solution.
    pub warnings: &'a [String],
    /// The flags that make another run judge as this one does.
    pub rerun_flags: &'a [&'a str],
}

impl FailureReport<'_> {
    pub fn shrink_and_save(&self, failure: SeedFailure) -> Result {
        let (name, seed) = (self.problem.name, self.seed);
        let mut failure = match failure {
            SeedFailure::NoInput(it) => return Err(fault::of_generator(&it, seed, &self.rerun())),
            SeedFailure::Failure(run) => run,
        };
        let code = self.verdict_of(&failure)?.code();
        console::note(&format!(
            "{name}: seed {seed} gets {code}; shrinking its input"
        ));
        let shrinking = self.shrink(&mut failure)?;
        self.verdict_of(&failure)?;

        let unsaved = |cause| error!("seed {seed} fails, but its case cannot be saved: {cause}");
        let (case, saved) = self.save(&failure).map_err(unsaved)?;
        let place = match (saved, report::path(&case.input)) {
            (Saved::New, path) => format!("saved as {path}"),
            (Saved::AlreadyThere, path) => format!("already there as {path}"),
            (Saved::AnswerDiffers, path) => {
                format!("already there as {path}, but not with the naive solution's answer")
            }
        };
        let rerun = report::rerun(self.problem, self.rerun_flags.iter().copied(), &case);
        let mut report = CaseReport::new(&case, &failure.outcome, &rerun, Palette::of_stdout())?;
        report.whole_answer = failure.answer.as_deref();
        let details = report.full(text::width(&case.name))?;
        let mut sentences = vec![format!("{name}: seed {seed} fails; {shrinking}")];
        if self.problem.cannot_judge(&case) {
            sentences.push(format!(
                "{name}: the case has no answer; after the fix, add one or delete the case"
            ));
        }
        sentences.push(format!("{name}: {place}"));
        let sentences: String = sentences
            .iter()
            .map(|sentence| layout::paragraph(sentence))
            .collect();
        console::result(&(details + &sentences))?;
        if failure.outcome.is_wrong_answer() {
            hints::on_overflow(self.problem, &self.stress.runner, &case);
            hints::on_warnings(self.warnings, &rerun);
        }
        Ok(())
    }

    /// Shrinks `failure` in place, and returns a phrase that says how far that came.
    fn shrink(&self, failure: &mut JudgedInput) -> Result<String> {
        let (start, before) = (Instant::now(), size(&failure.input));
        let mut progress = Progress::default();
        let shrunk = self.stress.shrink(self.seed, failure, |input| {
            progress.show(|| format!("down to {}", size(input)))
        })?;
        let (after, seconds) = (size(&failure.input), start.elapsed().as_secs_f64());
        let done = if after == before {
            format!("no input shorter than its {before} was found in {seconds:.1} s")
        } else {
            format!("shrunk from {before} to {after} in {seconds:.1} s")
        };
        let reason = match shrunk {
            ShrinkOutcome::Fully => return Ok(done),
            ShrinkOutcome::UntilOutOfBudget => return Ok(done + ", and a smaller one may exist"),
            ShrinkOutcome::UntilOutOfTime => {
                let limit = SHRINK_TIMEOUT.as_secs();
                return Ok(format!(
                    "{done}; shrinking stops after {limit} s, so another run may get further"
                ));
            }
            ShrinkOutcome::NotRecorded => "the generator does not use testkit's `generator::run`",
            ShrinkOutcome::AlwaysLarge => "even the generator's simplest input is large",
            ShrinkOutcome::NotRepeatable => {
                "the generator prints another input for the same seed; \
                 does it use the time, or a HashMap's order?"
            }
            ShrinkOutcome::GrowsWithInput(Resource::Time) => {
                "the solution is slow and not stuck: smaller inputs pass"
            }
            ShrinkOutcome::GrowsWithInput(Resource::Memory) => {
                "the solution's memory grows with its input: smaller ones pass"
            }
        };
        Ok(format!("not shrunk, because {reason}"))
    }

    fn save(&self, failure: &JudgedInput) -> Result<(Case, Saved)> {
        let contents = NewCase {
            input: failure.input.clone(),
            answer: failure.answer.clone(),
        };
        let name = |number| match number {
            1 => format!("stress-{}", self.seed),
            _ => format!("stress-{}-{number}", self.seed),
        };
        let _lock = lock_for_changes(self.problem.workspace)?;
        let folder = self.problem.cases_folder();
        Changes::attempt(|changes| saving::save_one(&folder, &contents, name, changes))
    }

    /// Fails if a helper went wrong. The input is then kept in a file, though not as a case.
    fn verdict_of<'a>(&self, run: &'a JudgedInput) -> Result<&'a Verdict> {
        run.outcome.verdict.as_ref().or_else(|fault| {
            let name = format!("{}-{}.in", self.problem.name, self.seed);
            let path = self.problem.workspace.work_folder().0.join(name);
            fs::write(&path, &run.input).at(&path)?;
            let place = format!("seed {}, kept as {}", self.seed, report::path(&path));
            Err(fault::on_generated_input(fault, &place, run, &self.rerun()))
        })
    }

    fn rerun(&self) -> String {
        let args = [
            "stress",
            self.problem.argument,
            "--seed",
            &self.seed.to_string(),
        ];
        report::command_line(args.into_iter().chain(self.rerun_flags.iter().copied()))
    }
}

fn size(input: &[u8]) -> String {
    let tokens = report::count(count_tokens(input), "token");
    format!("{tokens} ({})", report::count(input.len(), "byte"))
}
