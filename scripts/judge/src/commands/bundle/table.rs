//! The table that `bundle` ends with, which has a row for each file and judge.

use super::builds::Recipient;
use super::folder::SubmitFolder;
use crate::bundle::submission::Submission;
use crate::commands::report::{self, layout};
use crate::project::Problem;

const HEADINGS: [&str; 5] = ["judge", "file", "language", "bytes", "cases"];
const FILE_COLUMN: usize = 1;

pub struct Row<'a> {
    pub file: &'a Submission,
    pub recipient: Recipient,
    pub result: TestResult,
}

#[derive(Clone, Copy)]
pub enum TestResult {
    Refused,
    Untested,
    Ran {
        passed: usize,
        failed: usize,
        unjudged: usize,
    },
}

#[derive(Default)]
pub struct Table(Vec<Vec<String>>);

impl TestResult {
    pub fn is_failure(self) -> bool {
        matches!(
            self,
            TestResult::Refused | TestResult::Ran { failed: 1.., .. }
        )
    }

    /// Only a file that was written is said to have passed, so that nobody looks for one that was not.
    fn describe(self, is_written: bool) -> String {
        let (passed, failed, unjudged) = match self {
            TestResult::Refused => return "refused".to_owned(),
            TestResult::Untested => return "untested".to_owned(),
            TestResult::Ran {
                passed,
                failed,
                unjudged,
            } => (passed, failed, unjudged),
        };
        let total = passed + failed + unjudged;
        match (failed, unjudged) {
            _ if is_written => format!("{passed} of {total} passed"),
            (0, 0) => "none failed".to_owned(),
            (0, _) => format!("{unjudged} with no answer"),
            _ => format!("{failed} of {total} failed"),
        }
    }
}

impl Table {
    /// Adds a problem's rows. `folder` is where its files were written, if they were.
    pub fn add(&mut self, problem: &Problem, rows: &[Row], folder: Option<&SubmitFolder>) {
        for &Row {
            file,
            recipient: (judge, language),
            result,
        } in rows
        {
            self.0.push(vec![
                judge.map_or("-", |judge| judge.name).to_owned(),
                match folder {
                    Some(folder) => report::path(&folder.path_of(file.format)),
                    None => file.format.file_name(problem.name()) + " (not written)",
                },
                match (judge, &problem.function_task) {
                    (None, Some(_)) => "not a submission".to_owned(),
                    _ => language.label(),
                },
                match judge.and_then(|judge| problem.size_limit(judge)) {
                    Some(limit) => format!("{} of {}", file.size(), limit.bytes),
                    None => file.size().to_string(),
                },
                result.describe(folder.is_some()),
            ]);
        }
    }

    /// A table with no rows has no text.
    pub fn text(&self) -> Option<String> {
        let rows = [&[HEADINGS.map(str::to_owned).into()], &self.0[..]].concat();
        (!self.0.is_empty()).then(|| layout::table(&rows, FILE_COLUMN))
    }
}
