//! What to do next with a problem that has just been made.

use std::path::PathBuf;

use super::{command_line, count, layout, path};
use crate::create::scaffold::EXAMPLE_CASE;
use crate::project::{cases, Workspace};

pub fn line(verb: &str, rest: &str) -> String {
    let lines = layout::wrap(rest, layout::COLUMNS - 10);
    format!("  {verb:8}{}\n", lines.join("\n          "))
}

pub fn write(files: &[PathBuf]) -> String {
    let paths: Vec<_> = files.iter().map(|file| path(file)).collect();
    match paths.split_last() {
        Some((last, others @ [_, ..])) => {
            line("write", &format!("{} and {last}", others.join(", ")))
        }
        _ => line("write", &paths.concat()),
    }
}

/// A deleted problem of the same name may have left its cases, which the user should then check.
pub fn add_cases(workspace: &Workspace, problem: &str) -> String {
    let folder = workspace.cases_folder(problem);
    let example = match &cases::list(&folder).map_or(Vec::new(), |found| found.cases)[..] {
        [] => String::new(),
        [case] if case.name == EXAMPLE_CASE => line(
            "delete",
            &format!(
                "{} and its .out, once the example is replaced",
                path(&case.input)
            ),
        ),
        cases => {
            let cases = count(cases.len(), "case");
            return line(
                "check",
                &format!("the {cases} already in {}", path(&folder)),
            );
        }
    };
    let place = format!("a sample into {} with", path(&folder));
    example + &line("paste", &place) + &command("", &command_line(["add", problem]))
}

pub fn run(subcommand: &str, problem: &str) -> String {
    command("run", &command_line([subcommand, problem]))
}

/// A command is never broken, so that it can be copied.
pub fn command(verb: &str, command: &str) -> String {
    format!("  {verb:8}{command}\n")
}
