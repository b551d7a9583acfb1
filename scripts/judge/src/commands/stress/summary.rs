//! Sums up a search in which no seed has failed.

use std::time::Duration;

use crate::base::Result;
use crate::commands::console::{self, Palette, Style};
use crate::commands::report::{self, layout};
use crate::judging::stress::PassedSeed;

#[derive(Default)]
pub struct Summary {
    pub count: usize,
    has_input_varied: bool,
    last: PassedSeed,
    slowest: PassedSeed,
    largest: PassedSeed,
    stack_warning: Option<String>,
}

impl Summary {
    pub fn record(&mut self, passed: PassedSeed) {
        self.has_input_varied |= self.count > 0 && passed.input != self.last.input;
        if self.count == 0 || passed.usage.cpu > self.slowest.usage.cpu {
            self.slowest = passed;
        }
        if self.count == 0 || passed.usage.memory > self.largest.usage.memory {
            self.largest = passed;
        }
        if self.stack_warning.is_none() {
            let warning = |stack| report::stack_warning(&format!("seed {}", passed.seed), stack);
            self.stack_warning = passed.unconfirmed_stack.map(warning);
        }
        (self.count, self.last) = (self.count + 1, passed);
    }

    /// `checks_outputs` says whether anything but crashes and limits was looked for.
    pub fn print(&self, problem: &str, checks_outputs: bool, elapsed: Duration) -> Result {
        let Summary {
            count,
            slowest,
            largest,
            ..
        } = self;
        if *count > 1 && !self.has_input_varied {
            console::warning(
                "the generator printed the same for every seed, so only one input was judged",
            );
        }
        if let Some(warning) = &self.stack_warning {
            console::warning(warning);
        }
        let result = if checks_outputs {
            "passed"
        } else {
            "ran within the limits"
        };
        let score = format!("{problem}: {count} of {count} {result}");
        let (seconds, next) = (elapsed.as_secs_f64(), self.last.seed.wrapping_add(1));
        let first_line = layout::paragraph(&format!(
            "{score} in {seconds:.1} s; for other inputs, pass --seed {next}"
        ));
        let mut text = Palette::of_stdout().paint_start(Style::Good, &score, &first_line);
        text += &format!(
            "  slowest         {} ms, seed {}\n",
            slowest.usage.cpu.as_millis(),
            slowest.seed
        );
        text += &format!(
            "  largest memory  {}, seed {}\n",
            report::megabytes(largest.usage.memory),
            largest.seed
        );
        if !checks_outputs {
            text += "  no output was checked, because there is no `naive` solution or `checker`\n";
        }
        console::result(&text)
    }
}
