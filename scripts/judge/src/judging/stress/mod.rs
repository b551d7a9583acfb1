//! Searches for an input on which a solution fails, and shrinks it.

mod choices;
mod margin;
mod programs;
mod shrink;
mod worker;

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::run::{Fault, Resource, Runner, Solution, UnconfirmedStack, Verdict, Worker};
use crate::base::{fingerprint, Result};
use crate::process::Usage;
use crate::project::{Case, StreamFiles};
use programs::{baseline_usage, simplest_input, RealPrograms};
pub use shrink::count_tokens;
use shrink::EarlyStop;
use worker::StressWorker;
pub use worker::{CaseSources, JudgedInput};

/// Only slow programs reach this time, because shrinking also has a budget of runs.
pub const SHRINK_TIMEOUT: Duration = Duration::from_secs(60);
/// The naive solution is tried on this many saved cases, of up to [`SMALL_INPUT`] bytes each.
const MAX_CHECKED_CASES: usize = 10;
const SMALL_INPUT: u64 = 1000;
/// An input with more tokens is too long to read, so shrinking down to it is not worth many slow runs.
const MAX_READABLE_TOKENS: usize = 1000;

static NEVER_CANCELLED: AtomicBool = AtomicBool::new(false);

pub struct Stress<'a> {
    pub runner: Runner<'a>,
    pub sources: CaseSources,
}

#[derive(Clone, Copy, Default)]
pub struct PassedSeed {
    pub seed: u64,
    /// The input's fingerprint.
    pub input: u64,
    pub usage: Usage,
    pub unconfirmed_stack: Option<UnconfirmedStack>,
}

/// Why a seed does not pass.
pub enum SeedFailure {
    NoInput(Fault),
    Failure(JudgedInput),
}

/// How far shrinking came.
#[derive(Clone, Copy, PartialEq)]
pub enum ShrinkOutcome {
    Fully,
    UntilOutOfBudget,
    UntilOutOfTime,
    /// The generator keeps no record of its choices.
    NotRecorded,
    /// The same seed gave another input.
    NotRepeatable,
    /// The solution went over a limit, and even the generator's simplest input is large.
    AlwaysLarge,
    /// The solution's needs grow with its input, so the smallest that fails would fail only now and then.
    GrowsWithInput(Resource),
}

impl Stress<'_> {
    /// Returns the first seed that fails, however many `jobs` there are. `on_pass` gets each seed before
    /// that one.
    pub fn search(
        &self,
        first_seed: u64,
        runs: usize,
        jobs: usize,
        mut on_pass: impl FnMut(PassedSeed),
    ) -> Result<Option<(u64, SeedFailure)>> {
        let seed_at = |index: usize| first_seed.wrapping_add(index as u64);
        let sources = &self.sources;
        let work = |worker: &mut Worker, index| {
            let mut stress_worker = StressWorker { sources, worker };
            Ok(match stress_worker.generate(seed_at(index))? {
                Err(fault) => Err(SeedFailure::NoInput(fault)),
                Ok(input) => match stress_worker.judge(input)? {
                    run if run.outcome.failed() => Err(SeedFailure::Failure(run)),
                    run => Ok(PassedSeed {
                        seed: seed_at(index),
                        input: fingerprint(run.input),
                        usage: run.outcome.usage,
                        unconfirmed_stack: run.outcome.unconfirmed_stack,
                    }),
                },
            })
        };
        let mut found = None;
        self.runner.distribute(runs, jobs, work, |index, result| {
            match result {
                Ok(passed) => on_pass(passed),
                Err(failure) => found = Some((seed_at(index), failure)),
            }
            Ok(found.is_none())
        })?;
        Ok(found)
    }

    /// Replaces `failure`, which came from `seed`, by a smaller one. `on_smaller` gets each on the
    /// way.
    pub fn shrink(
        &self,
        seed: u64,
        failure: &mut JudgedInput,
        on_smaller: impl FnMut(&[u8]),
    ) -> Result<ShrinkOutcome> {
        let sources = &self.sources;
        let worker = &mut Worker::new(&self.runner, &NEVER_CANCELLED)?;
        let mut real = StressWorker { sources, worker };
        let generated = match real.replay(seed, &[])? {
            None => return Ok(ShrinkOutcome::NotRecorded),
            Some(generated) if generated.input != failure.input => {
                return Ok(ShrinkOutcome::NotRepeatable)
            }
            Some(generated) => generated,
        };

        let mut runner = self.runner.clone();
        let mut base = Usage::default();
        if let Some(resource) = failure.exhausted() {
            let simplest = simplest_input(&mut real, seed, &generated.choices)?;
            if simplest
                .as_deref()
                .is_some_and(|input| count_tokens(input) > MAX_READABLE_TOKENS)
            {
                return Ok(ShrinkOutcome::AlwaysLarge);
            }
            base = baseline_usage(&mut real, simplest)?;
            runner.limits = margin::tightened(runner.limits, resource, base);
        }
        let worker = &mut Worker::new(&runner, &NEVER_CANCELLED)?;
        let mut programs = RealPrograms {
            tight: StressWorker { sources, worker },
            real,
            halfway: margin::halfway(base, runner.limits),
            deadline: Instant::now() + SHRINK_TIMEOUT,
            exhausted: failure.exhausted(),
            smallest: None,
            is_confirmed: true,
            on_smaller,
        };
        let ended = shrink::shrink(&mut programs, generated);
        let shrunk = match programs.confirm().and(ended) {
            Ok(()) => ShrinkOutcome::Fully,
            Err(EarlyStop::OutOfBudget) => ShrinkOutcome::UntilOutOfBudget,
            Err(EarlyStop::OutOfTime) => ShrinkOutcome::UntilOutOfTime,
            Err(EarlyStop::GrowsWithInput(resource)) => {
                return Ok(ShrinkOutcome::GrowsWithInput(resource))
            }
            Err(EarlyStop::Error(error)) => return Err(error),
        };
        if let Some(smallest) = programs.smallest {
            *failure = smallest;
        }
        Ok(shrunk)
    }

    /// Returns the small `cases` on which the naive solution crashes or gives another answer.
    pub fn check_naive<'a>(&self, cases: &'a [Case]) -> Result<Vec<(&'a Case, Verdict)>> {
        // With a checker, the naive solution may print notes for it instead of an answer.
        let (Some(naive), None) = (&self.sources.naive, self.runner.validator) else {
            return Ok(Vec::new());
        };
        let runner = Runner {
            solution: Solution::Helper(naive),
            limits: margin::tightened(self.runner.limits, Resource::Time, Usage::default()),
            judges: &[],
            files: StreamFiles::default(),
            ..self.runner.clone()
        };
        let mut worker = Worker::new(&runner, &NEVER_CANCELLED)?;
        let is_small = |path: &Path| path.metadata().is_ok_and(|file| file.len() <= SMALL_INPUT);
        let small = cases
            .iter()
            .filter(|case| case.answer.is_some() && is_small(&case.input));
        let mut mismatches = Vec::new();
        for case in small.take(MAX_CHECKED_CASES) {
            if let Ok(verdict @ (Verdict::Differs(_) | Verdict::Crashed(_))) =
                worker.judge(case)?.verdict
            {
                mismatches.push((case, verdict));
            }
        }
        Ok(mismatches)
    }
}
