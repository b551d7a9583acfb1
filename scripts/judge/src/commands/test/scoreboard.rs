//! Prints a problem's outcomes as they come, in as much detail as a reader can use, and sums them up.

use std::collections::BTreeMap;

use crate::base::{text, Result};
use crate::commands::console::{self, Palette, Style};
use crate::commands::progress::Progress;
use crate::commands::report::{self, layout, CaseReport};
use crate::commands::Status;
use crate::judging::run::Outcome;
use crate::process::Usage;
use crate::project::{Case, Problem};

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
    /// As in a [`CaseReport`].
    pub source: Option<&'a Problem<'a>>,
    palette: Palette,
    passed: usize,
    unjudged: usize,
    /// The number of failures, by verdict.
    failures: BTreeMap<&'static str, usize>,
    unlisted: usize,
    peak: Usage,
    slowest: String,
    progress: Progress,
}

impl<'a> Scoreboard<'a> {
    pub fn new(problem: &'a str, cases: &[Case], shows_all: bool) -> Scoreboard<'a> {
        let widths = cases.iter().map(|case| text::width(&case.name));
        let mut scoreboard = Scoreboard {
            problem,
            total: cases.len(),
            name_width: widths
                .filter(|&it| it <= MAX_NAME_WIDTH)
                .fold(0, usize::max),
            shows_all,
            source: None,
            palette: Palette::of_stdout(),
            passed: 0,
            unjudged: 0,
            failures: BTreeMap::new(),
            unlisted: 0,
            peak: Usage::default(),
            slowest: String::new(),
            progress: Progress::default(),
        };
        scoreboard.draw_bar();
        scoreboard
    }

    pub fn record(&mut self, case: &Case, outcome: &Outcome, rerun: &str) -> Result {
        let mut report = CaseReport::new(case, outcome, rerun, self.palette)?;
        report.shows_all = self.shows_all;
        report.source = self.source;
        if outcome.usage.cpu >= self.peak.cpu {
            self.slowest.clone_from(&case.name);
        }
        self.peak = self.peak.max(outcome.usage);

        let (is_in_full, is_listed) = if outcome.passed() {
            self.passed += 1;
            (false, self.total <= MAX_LISTED)
        } else if !outcome.failed() {
            self.unjudged += 1;
            (self.unjudged <= MAX_LISTED, false)
        } else {
            let of_its_kind = self.failures.entry(report.verdict.code()).or_default();
            *of_its_kind += 1;
            (
                *of_its_kind == 1 || self.failed() <= MAX_IN_FULL,
                self.failed() <= MAX_LISTED,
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
        let (status, style) = match (self.failed(), self.unjudged) {
            (0, 0) => (Status::Passed, Style::Good),
            (0, _) => (Status::Passed, Style::Warning),
            _ => (Status::Failed, Style::Bad),
        };
        let unlisted = match self.unlisted {
            0 => String::new(),
            count => format!("  and {count} more, not listed\n"),
        };
        let score = format!("{}: {} of {} passed", self.problem, self.passed, self.total);
        let mut text = score.clone();
        let others = [
            ("with no answer", self.unjudged),
            ("not run", self.total - self.done()),
        ];
        for (what, count) in self.failures.clone().into_iter().chain(others) {
            if count > 0 {
                text += &format!(", {count} {what}");
            }
        }
        if self.total > 1 {
            let (time, memory) = (
                self.peak.cpu.as_millis(),
                report::megabytes(self.peak.memory),
            );
            let slowest = report::cut(&self.slowest, MAX_NAME_WIDTH);
            text += &format!("; at most {time} ms ({slowest}) and {memory}");
        }
        let summary = self
            .palette
            .paint_start(style, &score, &layout::paragraph(&text));
        self.print(&(unlisted + &summary)).map(|()| status)
    }

    fn done(&self) -> usize {
        self.passed + self.unjudged + self.failed()
    }

    fn failed(&self) -> usize {
        self.failures.values().sum()
    }

    fn print(&mut self, text: &str) -> Result {
        self.progress.clear();
        console::result(text)
    }

    fn draw_bar(&mut self) {
        let failures = match self.failed() {
            0 => String::new(),
            count => format!(", {count} failed"),
        };
        if self.total > MAX_LISTED {
            self.progress.show_bar(self.done(), self.total, &failures);
        }
    }
}
