//! What to do next with a problem that has just been made.

use std::path::PathBuf;

use super::{command_line, count, path};
use crate::project::{cases, Workspace};

pub fn line(verb: &str, rest: &str) -> String {
    format!("  {verb:8}{rest}\n")
}

pub fn write(files: &[PathBuf]) -> String {
    let paths = Vec::from_iter(files.iter().map(|file| path(file)));
    line("write", &paths.join(" and "))
}

/// A deleted problem of the same name may have left its cases, which the user should then check.
pub fn add_cases(workspace: &Workspace, problem: &str) -> String {
    let folder = workspace.cases_folder(problem);
    let number = cases::list(&folder).map_or(0, |found| found.cases.len());
    if number > 0 {
        let cases = count(number, "case");
        return line(
            "check",
            &format!("the {cases} already in {}", path(&folder)),
        );
    }
    let sample = path(&folder.join("sample.in"));
    line(
        "save",
        &format!("the sample as {sample}, with sample.out beside it"),
    )
}

pub fn run(command: &str, problem: &str) -> String {
    line("run", &command_line([command, problem]))
}
