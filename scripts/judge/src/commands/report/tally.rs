//! Sums up the outcomes of a problem's cases.

use crate::judging::run::Outcome;
use crate::process::Usage;
use crate::project::Case;

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    /// The cases that have no answer, and ran within the limits.
    pub unjudged: usize,
    pub peak: Usage,
    /// The name of the case that took the most CPU time.
    pub slowest: String,
}

impl Tally {
    pub fn record(&mut self, case: &Case, outcome: &Outcome) {
        match (outcome.passed(), outcome.failed()) {
            (true, _) => self.passed += 1,
            (_, true) => self.failed += 1,
            _ => self.unjudged += 1,
        }
        if outcome.usage.cpu >= self.peak.cpu {
            self.slowest.clone_from(&case.name);
        }
        self.peak = self.peak.max(outcome.usage);
    }

    pub fn total(&self) -> usize {
        self.passed + self.failed + self.unjudged
    }
}
