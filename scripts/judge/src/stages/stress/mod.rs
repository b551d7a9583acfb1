//! Seeks an input on which a solution fails, and makes it small.

mod choices;
mod shrink;
mod trial;

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::run::{Runner, Solution, Verdict, Worker};
use crate::base::error::Result;
use crate::base::process::Limits;
use crate::project::cases::Case;
use choices::Choice;
pub use shrink::count_tokens;
use shrink::{Draft, Stop, Subject};
use trial::Trial;
pub use trial::{Failure, Sources};

/// Only slow programs take so long: shrinking has a budget of runs too.
pub const LONGEST_SHRINKING: Duration = Duration::from_secs(60);
/// No time limit is cut to less.
const LEAST_TIME: Duration = Duration::from_millis(100);
/// The naive solution is tried on so many cases, of up to so many bytes.
const MOST_DOUBTS: usize = 10;
const SMALL_INPUT: u64 = 1000;

pub struct Stress<'a> {
    pub runner: Runner<'a>,
    pub sources: Sources,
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
    /// The solution is slow, not stuck, so the smallest failing input would fail only now and then.
    NotStuck,
}

impl Stress<'_> {
    /// The first seed that does not pass, however many `jobs` there are. `on_pass` hears of the others.
    pub fn search(
        &self,
        first_seed: u64,
        runs: usize,
        jobs: usize,
        mut on_pass: impl FnMut(),
    ) -> Result<Option<(u64, Failure)>> {
        let seed_at = |index: usize| first_seed.wrapping_add(index as u64);
        let sources = &self.sources;
        let mut found = None;
        self.runner.distribute(
            runs,
            jobs,
            |worker, index| Trial { sources, worker }.of_seed(seed_at(index)),
            |index, failure| {
                match failure {
                    Some(failure) => found = Some((seed_at(index), failure)),
                    None => on_pass(),
                }
                Ok(found.is_none())
            },
        )?;
        Ok(found)
    }

    /// Replaces `failure`, which is that of `seed`, by a smaller one. `on_smaller` hears of each on the way.
    pub fn shrink(
        &self,
        seed: u64,
        failure: &mut Failure,
        on_smaller: impl FnMut(&[u8]),
    ) -> Result<Shrunk> {
        // Each step on the way from a timeout is a timeout, so they are made short.
        let is_hurried = is_timeout(failure);
        let (hurried, never) = (self.hurried(), AtomicBool::new(false));
        let worker = &mut Worker::new(if is_hurried { &hurried } else { &self.runner }, &never)?;
        let sources = &self.sources;
        let mut trial = Trial { sources, worker };

        let draft = match trial.replay(seed, &[])? {
            None => return Ok(Shrunk::NotRecorded),
            Some(draft) if draft.input != failure.input => return Ok(Shrunk::NotRepeatable),
            Some(draft) => draft,
        };
        let mut programs = Programs {
            trial,
            counts_timeouts: is_hurried,
            deadline: Instant::now() + LONGEST_SHRINKING,
            smallest: None,
            on_smaller,
        };
        let shrunk = match shrink::shrink(&mut programs, draft) {
            Ok(()) => Shrunk::Fully,
            Err(Stop::OutOfBudget) => Shrunk::UntilOutOfBudget,
            Err(Stop::OutOfTime) => Shrunk::UntilOutOfTime,
            Err(Stop::Error(error)) => return Err(error),
        };
        match programs.smallest {
            Some(smallest) if is_timeout(&smallest) => {
                let worker = &mut Worker::new(&self.runner, &never)?;
                match (Trial { sources, worker }).of_input(&smallest.input)? {
                    Some(confirmed) => *failure = confirmed,
                    None => return Ok(Shrunk::NotStuck),
                }
            }
            Some(smallest) => *failure = smallest,
            None => {}
        }
        Ok(shrunk)
    }

    /// The first of the small `cases` that the naive solution gets wrong, and its verdict there.
    pub fn doubt_naive<'a>(&self, cases: &'a [Case]) -> Result<Option<(&'a Case, Verdict)>> {
        // For a checker it may print notes, and not an answer.
        let (Some(naive), None) = (&self.sources.naive, self.runner.validator) else {
            return Ok(None);
        };
        let runner = Runner {
            solution: Solution::Program(naive),
            ..self.hurried()
        };
        let never = AtomicBool::new(false);
        let mut worker = Worker::new(&runner, &never)?;
        let is_small = |case: &&Case| {
            case.input
                .metadata()
                .is_ok_and(|file| file.len() <= SMALL_INPUT)
        };
        for case in cases
            .iter()
            .filter(|case| case.answer.is_some())
            .filter(is_small)
            .take(MOST_DOUBTS)
        {
            if let Ok(verdict @ (Verdict::Differs(_) | Verdict::Crashed(_))) =
                worker.judge(case)?.verdict
            {
                return Ok(Some((case, verdict)));
            }
        }
        Ok(None)
    }

    /// With a tenth of the time.
    fn hurried(&self) -> Runner<'_> {
        let Limits {
            cpu,
            memory,
            output,
            ..
        } = self.runner.limits;
        Runner {
            limits: Limits::new((cpu / 10).max(LEAST_TIME).min(cpu), memory, output),
            ..self.runner
        }
    }
}

struct Programs<'a, 'b, F> {
    trial: Trial<'a, 'b>,
    /// If not, a quick failure is never traded for one that takes seconds to see.
    counts_timeouts: bool,
    deadline: Instant,
    smallest: Option<Failure>,
    on_smaller: F,
}

impl<F: FnMut(&[u8])> Subject for Programs<'_, '_, F> {
    fn generate(&mut self, seed: u64, choices: &[Choice]) -> Result<Option<Draft>> {
        self.trial.replay(seed, choices)
    }

    fn fails_on(&mut self, input: &[u8]) -> Result<bool> {
        let counts = |failure: &Failure| {
            failure.outcome.verdict.is_ok() && (self.counts_timeouts || !is_timeout(failure))
        };
        let Some(failure) = self.trial.of_input(input)?.filter(counts) else {
            return Ok(false);
        };
        (self.on_smaller)(input);
        self.smallest = Some(failure);
        Ok(true)
    }

    fn is_out_of_time(&self) -> bool {
        Instant::now() > self.deadline
    }
}

fn is_timeout(failure: &Failure) -> bool {
    failure
        .outcome
        .verdict
        .as_ref()
        .is_ok_and(Verdict::is_timeout)
}
