//! What to do next with a problem that has just been made.

use std::path::PathBuf;

use super::{command_line, count, layout, path};
use crate::project::{cases, Workspace};

pub fn line(verb: &str, rest: &str) -> String {
    let lines = layout::wrap(rest, layout::COLUMNS - 10);
    format!("  {verb:8}{}\n", lines.join("\n          "))
}

pub fn write(files: &[PathBuf]) -> String {
    let paths: Vec<_> = files.iter().map(|file| path(file)).collect();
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
    let place = format!("a sample into {} with", path(&folder));
    line("paste", &place) + &command("", "add", problem)
}

pub fn run(subcommand: &str, problem: &str) -> String {
    command("run", subcommand, problem)
}

/// A command is never broken, so that it can be copied.
fn command(verb: &str, subcommand: &str, problem: &str) -> String {
    format!("  {verb:8}{}\n", command_line([subcommand, problem]))
}
