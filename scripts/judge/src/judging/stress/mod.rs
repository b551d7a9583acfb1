//! Seeks an input on which a solution fails, and makes it small.

mod choices;
mod margin;
mod programs;
mod shrink;
mod trial;

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::run::{Fault, Resource, Runner, Solution, Verdict, Worker};
use crate::base::{fingerprint, Result};
use crate::process::Usage;
use crate::project::Case;
use programs::{least_usage, Programs};
pub use shrink::count_tokens;
use shrink::Stop;
use trial::Trial;
pub use trial::{Run, Sources};

/// Only slow programs take so long: shrinking has a budget of runs too.
pub const LONGEST_SHRINKING: Duration = Duration::from_secs(60);
/// The naive solution is tried on so many cases, of up to so many bytes.
const MOST_DOUBTS: usize = 10;
const SMALL_INPUT: u64 = 1000;

static NEVER_CANCELLED: AtomicBool = AtomicBool::new(false);

pub struct Stress<'a> {
    pub runner: Runner<'a>,
    pub sources: Sources,
}

/// Why a seed does not pass.
pub enum Find {
    NoInput(Fault),
    Failure(Run),
}

/// How far shrinking came.
#[derive(Clone, Copy, PartialEq)]
pub enum Shrunk {
    Fully,
    UntilOutOfBudget,
    UntilOutOfTime,
    /// The generator keeps no record of its choices.
    NotRecorded,
    /// The same seed gave another input.
    NotRepeatable,
    /// The solution's needs grow with its input, so the smallest that fails would fail only now and then.
    NotRunaway(Resource),
}

impl Stress<'_> {
    /// The first seed that does not pass, however many `jobs` there are. `on_pass` gets a fingerprint of
    /// each input before it.
    pub fn search(
        &self,
        first_seed: u64,
        runs: usize,
        jobs: usize,
        mut on_pass: impl FnMut(u64),
    ) -> Result<Option<(u64, Find)>> {
        let seed_at = |index: usize| first_seed.wrapping_add(index as u64);
        let sources = &self.sources;
        let work = |worker: &mut Worker, index| {
            let mut trial = Trial { sources, worker };
            Ok(match trial.generate(seed_at(index))? {
                Err(fault) => Err(Find::NoInput(fault)),
                Ok(input) => match trial.judge(input)? {
                    run if run.outcome.passed() => Ok(fingerprint(run.input)),
                    run => Err(Find::Failure(run)),
                },
            })
        };
        let mut found = None;
        self.runner.distribute(runs, jobs, work, |index, result| {
            match result {
                Ok(input) => on_pass(input),
                Err(find) => found = Some((seed_at(index), find)),
            }
            Ok(found.is_none())
        })?;
        Ok(found)
    }

    /// Replaces `failure`, which is that of `seed`, by a smaller one. `on_smaller` hears of each on the way.
    pub fn shrink(
        &self,
        seed: u64,
        failure: &mut Run,
        on_smaller: impl FnMut(&[u8]),
    ) -> Result<Shrunk> {
        let (sources, worker) = (
            &self.sources,
            &mut Worker::new(&self.runner, &NEVER_CANCELLED)?,
        );
        let mut real = Trial { sources, worker };
        let draft = match real.replay(seed, &[])? {
            None => return Ok(Shrunk::NotRecorded),
            Some(draft) if draft.input != failure.input => return Ok(Shrunk::NotRepeatable),
            Some(draft) => draft,
        };

        let mut runner = self.runner;
        let mut base = Usage::default();
        if let Some(resource) = failure.exhausted() {
            base = least_usage(&mut real, seed, &draft.choices)?;
            runner.limits = margin::tightened(runner.limits, resource, base);
        }
        let worker = &mut Worker::new(&runner, &NEVER_CANCELLED)?;
        let mut programs = Programs {
            tight: Trial { sources, worker },
            real,
            halfway: margin::halfway(base, runner.limits),
            deadline: Instant::now() + LONGEST_SHRINKING,
            exhausted: failure.exhausted(),
            smallest: None,
            is_confirmed: true,
            on_smaller,
        };
        let ended = shrink::shrink(&mut programs, draft);
        let shrunk = match programs.confirm().and(ended) {
            Ok(()) => Shrunk::Fully,
            Err(Stop::OutOfBudget) => Shrunk::UntilOutOfBudget,
            Err(Stop::OutOfTime) => Shrunk::UntilOutOfTime,
            Err(Stop::NotRunaway(resource)) => return Ok(Shrunk::NotRunaway(resource)),
            Err(Stop::Error(error)) => return Err(error),
        };
        if let Some(smallest) = programs.smallest {
            *failure = smallest;
        }
        Ok(shrunk)
    }

    /// Those of the small `cases` on which the naive solution crashes or gives another answer.
    pub fn doubt_naive<'a>(&self, cases: &'a [Case]) -> Result<Vec<(&'a Case, Verdict)>> {
        // For a checker it may print notes, and not an answer.
        let (Some(naive), None) = (&self.sources.naive, self.runner.validator) else {
            return Ok(Vec::new());
        };
        let runner = Runner {
            solution: Solution::Program(naive),
            limits: margin::tightened(self.runner.limits, Resource::Time, Usage::default()),
            ..self.runner
        };
        let mut worker = Worker::new(&runner, &NEVER_CANCELLED)?;
        let is_small = |case: &&Case| {
            case.answer.is_some()
                && case
                    .input
                    .metadata()
                    .is_ok_and(|file| file.len() <= SMALL_INPUT)
        };
        let mut doubts = Vec::new();
        for case in cases.iter().filter(is_small).take(MOST_DOUBTS) {
            if let Ok(verdict @ (Verdict::Differs(_) | Verdict::Crashed(_))) =
                worker.judge(case)?.verdict
            {
                doubts.push((case, verdict));
            }
        }
        Ok(doubts)
    }
}
