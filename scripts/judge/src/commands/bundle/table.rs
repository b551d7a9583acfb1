//! The table that `bundle` ends with, which has a row for each file and judge.

use super::builds::JudgeBuild;
use super::folder::SubmitFolder;
use crate::bundle::submission::Submission;
use crate::commands::report::{self, layout, Tally};
use crate::project::{Format, Problem};

const HEADINGS: [&str; 6] = ["judge", "language", "bytes", "cases", "slowest", "memory"];
const MAX_CASE_WIDTH: usize = 20;

pub struct Row<'a> {
    pub file: &'a Submission,
    pub build: &'a JudgeBuild,
    pub result: TestResult,
}

pub enum TestResult {
    Refused,
    Untested,
    Ran(Tally),
}

/// Each row has its cells, and a line under them that names the file.
#[derive(Default)]
pub struct Table(Vec<(Vec<String>, String)>);

impl TestResult {
    pub fn is_failure(&self) -> bool {
        matches!(
            self,
            TestResult::Refused | TestResult::Ran(Tally { failed: 1.., .. })
        )
    }

    /// The last three cells. Only a file that was written is said to have passed, so that nobody looks for
    /// one that was not.
    fn cells(&self, is_written: bool) -> [String; 3] {
        let tally = match self {
            TestResult::Refused => return ["refused", "-", "-"].map(str::to_owned),
            TestResult::Untested => return ["untested", "-", "-"].map(str::to_owned),
            TestResult::Ran(tally) => tally,
        };
        let (passed, total) = (tally.passed, tally.total());
        let cases = match (tally.failed, tally.unjudged) {
            (0, _) if !is_written => "none failed".to_owned(),
            (0, 0) => format!("{passed} of {total} passed"),
            (0, unjudged) => format!("{passed} passed, {unjudged} not checked"),
            (failed, _) => format!("{failed} of {total} failed"),
        };
        [
            cases,
            format!("{} ms", tally.peak.cpu.as_millis()),
            report::megabytes(tally.peak.memory),
        ]
    }
}

impl Table {
    /// Adds a problem's rows. `folder` is where its files were written, if they were.
    pub fn add(&mut self, problem: &Problem, rows: &[Row], folder: Option<&SubmitFolder>) {
        for Row {
            file,
            build,
            result,
        } in rows
        {
            let (judge, language) = &build.recipient;
            let mut cells = vec![
                judge.map_or("-", |judge| judge.name).to_owned(),
                match (judge, &problem.function_task) {
                    (None, Some(_)) => "not a submission".to_owned(),
                    _ => language.label(file.edition),
                },
                match judge {
                    Some(judge) => {
                        format!("{} of {}", file.size(), problem.size_limit(judge).bytes)
                    }
                    None => file.size().to_string(),
                },
            ];
            cells.extend(result.cells(folder.is_some()));
            let mut line = match folder {
                Some(folder) => report::path(&folder.path_of(file.format)),
                None => file.format.file_name(problem.name) + " (not written)",
            };
            let mut remarks = Vec::new();
            remarks.extend(file.is_minified.then(|| "minified".to_owned()));
            if let TestResult::Ran(tally) = result {
                remarks.push(format!(
                    "slowest on {}",
                    report::cut(&tally.slowest, MAX_CASE_WIDTH)
                ));
            }
            if !remarks.is_empty() {
                line += &format!("  ({})", remarks.join("; "));
            }
            if build.is_native && matches!(result, TestResult::Ran(_)) {
                let kind = if file.format == Format::C { "C" } else { "C++" };
                line += &format!("\n  the {kind} file itself was not run; its Rust source was, built for this machine");
            }
            self.0.push((cells, line));
        }
    }

    /// A table with no rows has no text.
    pub fn text(&self) -> Option<String> {
        let (mut rows, files): (Vec<Vec<String>>, Vec<String>) = self.0.iter().cloned().unzip();
        rows.insert(0, HEADINGS.map(str::to_owned).into());
        (!files.is_empty()).then(|| layout::table_with_lines(&rows, &files))
    }
}
