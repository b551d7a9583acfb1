//! Formats outcomes and tables for people to read.

mod case;
mod details;
mod difference;
pub mod fault;
pub mod missing;
mod quotes;
pub mod steps;
mod verdict;
mod visible;

use std::path::Path;
use std::{env, iter};

use crate::base::text;
use crate::process::MEGABYTE;
use crate::project::{Case, Problem};
pub use case::CaseReport;
pub use verdict::stack_warning;

/// Rows with their columns lined up.
pub fn table<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) -> String {
    let width = |column: usize| rows.iter().map(|row| text::width(&row[column])).max();
    let widths = Vec::from_iter((0..COLUMNS).filter_map(width));
    let lines = rows.iter().map(|row| {
        let cells = iter::zip(row, &widths).map(|(cell, width)| text::padded(cell, width + 2));
        String::from_iter(cells).trim_end().to_owned() + "\n"
    });
    lines.collect()
}

/// Formats a path, relative to the current folder if it lies within that.
pub fn path(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(here).unwrap_or(path);
    text::printable(relative.as_os_str().as_encoded_bytes())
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
    let args = ["test", problem.name()].into_iter().chain(flags);
    command_line(args.chain(["--only", &case.name]))
}

/// The command that calls the tool as it was called now, but with `args`.
pub fn command_line<'a>(args: impl IntoIterator<Item = &'a str>) -> String {
    let is_run_by_cargo =
        env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"));
    let tool = match env::args_os().next() {
        Some(own_name) if !is_run_by_cargo => text::shell_word(&own_name.to_string_lossy()),
        _ => "cargo judge".to_owned(),
    };
    let quoted = args.into_iter().map(text::shell_word);
    quoted.fold(tool, |line, arg| format!("{line} {arg}"))
}
