//! What to do next with a problem that has just been made.

use std::path::PathBuf;

use super::{call, count, path};
use crate::project::{cases, Workspace};

/// A verb, and the rest.
pub type NextStep = (&'static str, String);

pub fn list(steps: impl IntoIterator<Item = NextStep>) -> String {
    let line = |(verb, rest): NextStep| format!("  {verb:8}{rest}\n");
    steps.into_iter().map(line).collect()
}

pub fn write(files: &[PathBuf]) -> NextStep {
    let paths = Vec::from_iter(files.iter().map(|file| path(file)));
    ("write", paths.join(" and "))
}

/// A problem that was deleted may have left its cases.
pub fn add_cases(workspace: &Workspace, problem: &str) -> NextStep {
    let folder = workspace.cases_folder(problem);
    let sample = path(&folder.join("sample.in"));
    match cases::list(&folder).map_or(0, |found| found.cases.len()) {
        0 => (
            "save",
            format!("the sample as {sample}, with sample.out beside it"),
        ),
        number => (
            "check",
            format!("the {} already in {}", count(number, "case"), path(&folder)),
        ),
    }
}

pub fn run(command: &str, problem: &str) -> NextStep {
    ("run", call([command, problem]))
}
