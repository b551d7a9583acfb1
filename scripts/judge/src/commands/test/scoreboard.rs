//! Prints a problem's outcomes as they come, in as much detail as a reader can use, and sums them up.

use std::collections::BTreeMap;

use crate::base::{text, Result};
use crate::commands::console::{self, Palette, Style};
use crate::commands::progress::Progress;
use crate::commands::report::{self, layout, CaseReport, Tally};
use crate::commands::Status;
use crate::judging::run::Outcome;
use crate::project::Case;

/// Up to this many cases get a line each. If there are more, only this many failures do.
const MAX_LISTED: usize = 30;
/// This many failures are shown in full, and after them only the first of each verdict.
const MAX_IN_FULL: usize = 5;
/// A longer name does not push the other lines' figures aside.
const MAX_NAME_WIDTH: usize = 50;

pub struct Scoreboard<'a> {
    problem: &'a str,
    total: usize,
    name_width: usize,
    /// Whether every case is reported in full, with all of its output.
    shows_all: bool,
    palette: Palette,
    tally: Tally,
    /// The number of failures, by verdict.
    failures: BTreeMap<&'static str, usize>,
    unlisted: usize,
    progress: Progress,
}

impl<'a> Scoreboard<'a> {
    pub fn new(problem: &'a str, cases: &[Case], shows_all: bool) -> Scoreboard<'a> {
        let widths = cases.iter().map(|case| text::width(&case.name));
        let mut scoreboard = Scoreboard {
            problem,
            total: cases.len(),
            name_width: widths
                .filter(|&width| width <= MAX_NAME_WIDTH)
                .fold(0, usize::max),
            shows_all,
            palette: Palette::of_stdout(),
            tally: Tally::default(),
            failures: BTreeMap::new(),
            unlisted: 0,
            progress: Progress::default(),
        };
        scoreboard.draw_bar();
        scoreboard
    }

    pub fn record(&mut self, case: &Case, outcome: &Outcome, rerun: &str) -> Result {
        let mut report = CaseReport::new(case, outcome, rerun, self.palette)?;
        report.shows_all = self.shows_all;
        self.tally.record(case, outcome);

        let (is_in_full, is_listed) = if outcome.passed() {
            (false, self.total <= MAX_LISTED)
        } else if !outcome.failed() {
            (self.tally.unjudged <= MAX_LISTED, false)
        } else {
            let of_its_kind = self.failures.entry(report.verdict.code()).or_default();
            *of_its_kind += 1;
            (
                *of_its_kind == 1 || self.tally.failed <= MAX_IN_FULL,
                self.tally.failed <= MAX_LISTED,
            )
        };
        if is_in_full || self.shows_all {
            self.print(&report.full(self.name_width)?)?;
        } else if is_listed {
            self.print(&report.brief(self.name_width))?;
        } else if !outcome.passed() {
            self.unlisted += 1;
        }
        self.draw_bar();
        Ok(())
    }

    /// Prints the summary. The status leaves out the cases that have no answer.
    pub fn finish(mut self) -> Result<Status> {
        let (status, style) = match (self.tally.failed, self.tally.unjudged) {
            (0, 0) => (Status::Passed, Style::Good),
            (0, _) => (Status::Passed, Style::Warning),
            _ => (Status::Failed, Style::Bad),
        };
        let unlisted = match self.unlisted {
            0 => String::new(),
            count => format!("  and {count} more, not listed\n"),
        };
        let score = format!(
            "{}: {} of {} passed",
            self.problem, self.tally.passed, self.total
        );
        let mut text = score.clone();
        let others = [
            ("with no answer", self.tally.unjudged),
            ("not run", self.total - self.tally.total()),
        ];
        for (what, count) in self.failures.clone().into_iter().chain(others) {
            if count > 0 {
                text += &format!(", {count} {what}");
            }
        }
        if self.total > 1 {
            let (time, memory) = (
                self.tally.peak.cpu.as_millis(),
                report::megabytes(self.tally.peak.memory),
            );
            let slowest = report::cut(&self.tally.slowest, MAX_NAME_WIDTH);
            text += &format!("; at most {time} ms ({slowest}) and {memory}");
        }
        let summary = self
            .palette
            .paint_start(style, &score, &layout::paragraph(&text));
        self.print(&(unlisted + &summary)).map(|()| status)
    }

    fn print(&mut self, text: &str) -> Result {
        self.progress.clear();
        console::result(text)
    }

    fn draw_bar(&mut self) {
        let failures = match self.tally.failed {
            0 => String::new(),
            count => format!(", {count} failed"),
        };
        if self.total > MAX_LISTED {
            self.progress
                .show_bar(self.tally.total(), self.total, &failures);
        }
    }
}
