//! Lets the shrinker run the problem's real generator and solution.

use std::time::Instant;

use super::choices::Choice;
use super::shrink::{EarlyStop, GeneratedInput, ShrinkResult, ShrinkSubject};
use super::worker::{JudgedInput, StressWorker};
use crate::base::Result;
use crate::judging::run::Resource;
use crate::process::Usage;

pub struct RealPrograms<'a, 'b, F> {
    /// This worker judges candidates, with [less](super::margin) of what the first failure ran out
    /// of.
    pub tight: StressWorker<'a, 'b>,
    pub real: StressWorker<'a, 'b>,
    /// A candidate that passes, but uses more than this, suggests that needs grow with the input.
    pub halfway: Usage,
    pub deadline: Instant,
    /// What the smallest failure ran out of. A failure such as WA is never traded for a TLE or an
    /// MLE.
    pub exhausted: Option<Resource>,
    pub smallest: Option<JudgedInput>,
    /// Whether the smallest failure is known to fail under the real limits too.
    pub is_confirmed: bool,
    pub on_smaller: F,
}

impl<F> RealPrograms<'_, '_, F> {
    /// Stops shrinking if the smallest failure passes under the real limits.
    pub fn confirm(&mut self) -> ShrinkResult {
        let (Some(smallest), Some(resource), false) =
            (&mut self.smallest, self.exhausted, self.is_confirmed)
        else {
            return Ok(());
        };
        (*smallest, self.is_confirmed) = (self.real.judge(smallest.input.clone())?, true);
        if smallest.outcome.failed() {
            Ok(())
        } else {
            Err(EarlyStop::GrowsWithInput(resource))
        }
    }
}

impl<F: FnMut(&[u8])> ShrinkSubject for RealPrograms<'_, '_, F> {
    fn generate(&mut self, seed: u64, choices: &[Choice]) -> Result<Option<GeneratedInput>> {
        self.tight.replay(seed, choices)
    }

    fn fails_on(&mut self, input: &[u8]) -> ShrinkResult<bool> {
        let run = self.tight.judge(input.to_vec())?;
        if !run.outcome.failed() {
            let is_heavy = match self.exhausted {
                Some(Resource::Time) => run.outcome.usage.cpu > self.halfway.cpu,
                Some(Resource::Memory) => run.outcome.usage.memory > self.halfway.memory,
                None => false,
            };
            if is_heavy {
                self.confirm()?;
            }
            return Ok(false);
        }
        if run.outcome.verdict.is_err() || ![None, self.exhausted].contains(&run.exhausted()) {
            return Ok(false);
        }
        (self.on_smaller)(input);
        (self.exhausted, self.is_confirmed) = (run.exhausted(), false);
        self.smallest = Some(run);
        Ok(true)
    }

    fn is_out_of_time(&self) -> bool {
        Instant::now() > self.deadline
    }
}

/// The input for which the generator makes each of its `choices` as simple as it can.
pub fn simplest_input(
    stress_worker: &mut StressWorker,
    seed: u64,
    choices: &[Choice],
) -> Result<Option<Vec<u8>>> {
    let mut simplest = choices.to_vec();
    simplest
        .iter_mut()
        .for_each(|choice| choice.lower(u64::MAX));
    Ok(stress_worker
        .replay(seed, &simplest)?
        .map(|generated| generated.input))
}

/// What the solution needs for the `simplest` input, as for a table that it always builds.
pub fn baseline_usage(
    stress_worker: &mut StressWorker,
    simplest: Option<Vec<u8>>,
) -> Result<Usage> {
    let run = simplest
        .map(|input| stress_worker.judge(input))
        .transpose()?;
    let passed = run.filter(|run| !run.outcome.failed());
    Ok(passed.map(|run| run.outcome.usage).unwrap_or_default())
}
