//! Runs rustc on a bundle, and reports its errors against the user's own files.

use std::path::Path;
use std::process::{Command, ExitStatus, Output};

use super::listing::Listing;
use crate::base::{bail, error, Error, Json, Result, Scratch};
use crate::process::{os, tool};
use crate::project::{cargo, DepInfo};

const MAX_LINES: usize = 20;

pub enum CompileError {
    /// rustc has found these errors in the source.
    Rejected(ExitStatus, Vec<String>),
    /// Something else has failed, so nothing is known about the source.
    Other(Error),
}

impl From<Error> for CompileError {
    fn from(error: Error) -> CompileError {
        CompileError::Other(error)
    }
}

impl From<CompileError> for Error {
    fn from(failure: CompileError) -> Error {
        match failure {
            CompileError::Rejected(status, errors) => {
                error!("rustc failed ({status}):\n{}", errors.join("\n"))
            }
            CompileError::Other(error) => error,
        }
    }
}

/// Has `rustc` compile and link the file `name` in `folder`, whose lines are those of `source`. Its
/// outputs lie beside that file, and are named after it.
///
/// rustc runs in the current folder, as Cargo does, because rustup picks a toolchain by the folder.
pub fn compile(
    mut rustc: Command,
    source: &Listing,
    name: &str,
    folder: &Scratch,
) -> Result<(), CompileError> {
    let file = folder.join(name);
    rustc.args([
        "--error-format=json",
        "--json=diagnostic-short",
        "--emit=link,dep-info",
    ]);
    rustc.arg(hide_folder(folder)).arg(&file);
    rustc.arg("--out-dir").arg(folder.path());
    let output = run_without_variables(&mut rustc, &file.with_extension("d"))?;
    if output.status.success() {
        return Ok(());
    }
    let stderr = String::from_utf8_lossy(&output.stderr);
    let errors = stderr.lines().filter_map(error_text).take(MAX_LINES);
    let lines = errors.map(|error| to_original(&error, source, name).unwrap_or(error));
    Err(CompileError::Rejected(output.status, lines.collect()))
}

/// What a line of rustc's stderr says, unless it is less than an error. A crash is not reported in JSON.
fn error_text(line: &str) -> Option<String> {
    let Ok(diagnostic) = Json::parse(line) else {
        return Some(line.to_owned());
    };
    let text = diagnostic["rendered"].as_str()?.trim_end();
    cargo::is_error(&diagnostic).then(|| text.to_owned())
}

/// Runs `rustc`, which writes its list of dependencies to `dep_info`, until it reads no variable that
/// is set. A judge has none of this machine's, such as a `LOCAL` that turns on a trace.
pub fn run_without_variables(rustc: &mut Command, dep_info: &Path) -> Result<Output> {
    loop {
        let output = tool::run(rustc)?;
        require_no_shortage(&output)?;
        let removed = rustc.get_envs().count();
        for variable in DepInfo::read(dep_info).variables {
            rustc.env_remove(variable);
        }
        if rustc.get_envs().count() == removed {
            return Ok(output);
        }
    }
}

/// Callers learn about the source from rustc's failures, so one that says nothing about it is an error.
fn require_no_shortage(output: &Output) -> Result {
    let report = format!(
        "{}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    match os::shortage_in(&report) {
        Some(cause) if !output.status.success() => bail!("rustc could not finish: {cause}"),
        _ => Ok(()),
    }
}

/// The span that a diagnostic in JSON is about. Its other spans only explain it.
pub fn primary_span(diagnostic: &Json) -> Option<&Json> {
    let mut spans = diagnostic["spans"].items().iter();
    spans.find(|span| span["is_primary"] == Json::Bool(true))
}

/// The code that a span of a diagnostic in JSON marks on its first line.
pub fn marked_text(span: &Json) -> Option<String> {
    let line = span["text"].items().first()?;
    let column = |key: &str| line[key].as_usize();
    let (marked, characters) = (
        column("highlight_start")?..column("highlight_end")?,
        line["text"].as_str()?.chars(),
    );
    Some(
        characters
            .zip(1..)
            .filter(|(_, column)| marked.contains(column))
            .map(|(character, _)| character)
            .collect(),
    )
}

/// The flag that keeps `folder` out of rustc's messages and outputs, so that they are the same anywhere.
pub fn hide_folder(folder: &Scratch) -> String {
    format!("--remap-path-prefix={}=", folder.path().display())
}

/// Turns `NAME:LINE:COLUMN: message` into the same about the file that the line came from.
fn to_original(diagnostic: &str, source: &Listing, name: &str) -> Option<String> {
    let position = diagnostic.strip_prefix(name)?.strip_prefix(':')?;
    let (line, rest) = position.split_once(':')?;
    let (_column, message) = rest.split_once(':')?;
    Some(format!(
        "{}:{message}",
        source.location(line.parse().ok()?)?
    ))
}
