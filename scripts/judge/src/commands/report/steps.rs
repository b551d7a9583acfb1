//! What to do next with a problem that has just been made.

use std::path::PathBuf;

use super::{call, path};
use crate::project::workspace::Workspace;

/// A verb, and the rest.
pub type Step = (&'static str, String);

pub fn list(steps: impl IntoIterator<Item = Step>) -> String {
    let line = |(verb, rest): Step| format!("  {verb:8}{rest}\n");
    steps.into_iter().map(line).collect()
}

pub fn write(files: &[PathBuf]) -> Step {
    let paths = Vec::from_iter(files.iter().map(|file| path(file)));
    ("write", paths.join(" and "))
}

pub fn save_sample(workspace: &Workspace, problem: &str) -> Step {
    let input = workspace.cases_folder(problem).join("sample.in");
    (
        "save",
        format!("the sample as {}, with sample.out beside it", path(&input)),
    )
}

pub fn run(command: &str, problem: &str) -> Step {
    ("run", call([command, problem]))
}
