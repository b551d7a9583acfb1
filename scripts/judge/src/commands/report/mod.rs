//! Formats outcomes and tables for people to read.

mod case;
mod details;
mod difference;
pub mod fault;
pub mod layout;
pub mod missing;
mod quotes;
mod remarks;
pub mod steps;
mod tally;
mod verdict;
mod visible;

use std::env;
use std::path::{Path, PathBuf};

use crate::base::{current_folder, printable_path, relative_path};
use crate::process::{os, MEGABYTE};
use crate::project::{Case, Problem};
pub use case::CaseReport;
pub use remarks::Remarks;
pub use tally::Tally;
pub use verdict::{reason, stack_warning};
pub use visible::cut;

/// Formats a path, relative to the current folder if that is shorter and not empty.
pub fn path(path: &Path) -> String {
    let relative = current_folder().map(|here| relative_path(&here, path));
    let is_shorter =
        |relative: &PathBuf| (1..path.as_os_str().len()).contains(&relative.as_os_str().len());
    let relative = relative.ok().filter(is_shorter);
    printable_path(relative.as_deref().unwrap_or(path))
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / MEGABYTE as f64)
}

/// A number with its noun, as in `1 sample` and `2 samples`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The command that runs `case` alone, with `flags`.
pub fn rerun<'a>(
    problem: &Problem<'a>,
    flags: impl IntoIterator<Item = &'a str>,
    case: &'a Case,
) -> String {
    let args = ["test", problem.argument].into_iter().chain(flags);
    command_line(args.chain(["--only", &case.name]))
}

/// The command that calls the tool as it was called now, but with `args`.
pub fn command_line<'a>(args: impl IntoIterator<Item = &'a str>) -> String {
    let tool = match env::args_os().next() {
        Some(own_name) if !is_run_by_cargo() => os::shell_word(&own_name.to_string_lossy()),
        _ => "cargo judge".to_owned(),
    };
    let quoted = args.into_iter().map(os::shell_word);
    quoted.fold(tool, |line, arg| format!("{line} {arg}"))
}

pub fn is_run_by_cargo() -> bool {
    env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"))
}
