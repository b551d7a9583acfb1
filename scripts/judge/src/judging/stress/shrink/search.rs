//! Compares each candidate with the smallest failing input so far, within a budget.

use std::collections::HashSet;

use crate::base::{fingerprint, Error, Result};
use crate::judging::run::Resource;
use crate::judging::stress::choices::Choice;

/// The budget is in runs of the generator, not in time, so a seed gives the same case on any
/// machine.
const BUDGET: usize = 10_000;
/// Replaying this many choices costs as much as another run.
const CHOICES_PER_RUN: usize = 2000;

/// The programs under test.
pub trait ShrinkSubject {
    /// Replays `choices`, and draws any more from `seed`. Returns `None` if the generator fails.
    fn generate(&mut self, seed: u64, choices: &[Choice]) -> Result<Option<GeneratedInput>>;

    /// Whether the solution fails on `input`, which is smaller than every earlier failure.
    fn fails_on(&mut self, input: &[u8]) -> ShrinkResult<bool>;

    fn is_out_of_time(&self) -> bool;
}

/// An input, and the choices that made it.
pub struct GeneratedInput {
    pub input: Vec<u8>,
    pub choices: Vec<Choice>,
}

impl GeneratedInput {
    /// Shrinking lowers this value. It cannot fall for ever, so shrinking comes to an end.
    fn complexity(&self) -> impl Ord {
        let distances: Vec<_> = self
            .choices
            .iter()
            .map(|choice| choice.distance())
            .collect();
        let size = (count_tokens(&self.input), self.input.len());
        (size, distances.len(), distances)
    }
}

pub fn count_tokens(input: &[u8]) -> usize {
    let pieces = input.split(u8::is_ascii_whitespace);
    pieces.filter(|piece| !piece.is_empty()).count()
}

/// Why shrinking ends before it is done.
#[derive(Debug)]
pub enum EarlyStop {
    OutOfBudget,
    OutOfTime,
    /// Smaller inputs would lead only to the edge of a limit.
    GrowsWithInput(Resource),
    Error(Error),
}

impl From<Error> for EarlyStop {
    fn from(error: Error) -> EarlyStop {
        EarlyStop::Error(error)
    }
}

pub type ShrinkResult<T = ()> = std::result::Result<T, EarlyStop>;

pub struct ShrinkSearch<'a, S> {
    subject: &'a mut S,
    best: GeneratedInput,
    pub improvements: usize,
    spent: usize,
    /// The fingerprints of what has been tried, since a candidate that lost once would lose again.
    tried_candidates: HashSet<u64>,
    judged_inputs: HashSet<u64>,
}

impl<'a, S: ShrinkSubject> ShrinkSearch<'a, S> {
    pub fn new(subject: &'a mut S, failing: GeneratedInput) -> ShrinkSearch<'a, S> {
        ShrinkSearch {
            subject,
            best: failing,
            improvements: 0,
            spent: 0,
            tried_candidates: HashSet::new(),
            judged_inputs: HashSet::new(),
        }
    }

    pub fn best(&self) -> &[Choice] {
        &self.best.choices
    }

    /// Makes an input of `choices`, with any more drawn from `seed`. If it is smaller than the best
    /// and fails too, it becomes the best. Returns whether it did.
    pub fn try_candidate(&mut self, seed: u64, choices: &[Choice]) -> ShrinkResult<bool> {
        // With no choices to replay, a generator is not stopped if it loops for ever.
        if choices.is_empty() || !self.tried_candidates.insert(fingerprint((seed, choices))) {
            return Ok(false);
        }
        let generated = self.generate(seed, choices)?;
        let Some(generated) =
            generated.filter(|generated| generated.complexity() < self.best.complexity())
        else {
            return Ok(false);
        };
        let is_better = generated.input == self.best.input
            || self.judged_inputs.insert(fingerprint(&generated.input))
                && self.subject.fails_on(&generated.input)?;
        if is_better {
            (self.best, self.improvements) = (generated, self.improvements + 1);
        }
        Ok(is_better)
    }

    pub fn generate(
        &mut self,
        seed: u64,
        choices: &[Choice],
    ) -> ShrinkResult<Option<GeneratedInput>> {
        self.spent += 1 + choices.len() / CHOICES_PER_RUN;
        match (self.spent > BUDGET, self.subject.is_out_of_time()) {
            (true, _) => Err(EarlyStop::OutOfBudget),
            (_, true) => Err(EarlyStop::OutOfTime),
            _ => Ok(self.subject.generate(seed, choices)?),
        }
    }
}
