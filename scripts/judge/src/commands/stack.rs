//! Warns once of a solution that needs more stack than its judge is known to give.

use super::{console, report};
use crate::judging::run::Outcome;
use crate::project::{Case, Judge};

pub struct StackWarning {
    judge: Option<&'static Judge>,
    /// The warning names the first case that needed more stack.
    warning: Option<String>,
}

impl StackWarning {
    pub fn new(judge: Option<&'static Judge>) -> StackWarning {
        StackWarning {
            judge,
            warning: None,
        }
    }

    pub fn record(&mut self, case: &Case, outcome: &Outcome) {
        if let Some((judge, bytes)) = self.judge.zip(outcome.unconfirmed_stack) {
            let warning = || report::stack_warning(judge.name, &case.name, bytes);
            self.warning.get_or_insert_with(warning);
        }
    }

    pub fn warn(self) {
        self.warning.inspect(|warning| console::warning(warning));
    }
}
