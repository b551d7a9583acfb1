//! The warnings and notes that are printed once for a whole run, and that change no verdict.

use super::{count, verdict};
use crate::commands::console;
use crate::judging::run::Outcome;
use crate::project::Case;

#[derive(Default)]
pub struct Remarks {
    stack_warning: Option<String>,
    /// How many cases passed and wrote to stderr.
    with_stderr: usize,
}

impl Remarks {
    pub fn record(&mut self, case: &Case, outcome: &Outcome) {
        if self.stack_warning.is_none() {
            let warning = |stack| verdict::stack_warning(&format!("the case {}", case.name), stack);
            self.stack_warning = outcome.unconfirmed_stack.map(warning);
        }
        self.with_stderr += usize::from(outcome.passed() && !outcome.stderr.is_empty());
    }

    pub fn warn_of_stack(&self) {
        if let Some(warning) = &self.stack_warning {
            console::warning(warning);
        }
    }

    /// A forgotten `dbg!` changes no verdict here, but may cause a TLE on the judge's larger inputs.
    pub fn note_stderr(&self) {
        if self.with_stderr > 0 {
            let cases = count(self.with_stderr, "passing case");
            console::note(&format!(
                "note: {cases} wrote to stderr, which costs time; see `test --show`"
            ));
        }
    }
}
