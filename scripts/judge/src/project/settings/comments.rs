//! Reads the settings at the top of a solution. Each line holds one key, in the syntax of a manifest.
//!
//! ```text
//! // judge: judges = ["uva"]
//! // judge: time-limit-ms = 3000
//! ```

use std::fs;
use std::path::Path;

use super::{Setting, Settings};
use crate::base::{bail, error, fingerprint, text, Json, Result};
use crate::process::tool::{self, CARGO};
use crate::project::WorkFolder;

/// The settings of a solution's file.
#[derive(Default)]
pub struct Comments {
    pub settings: Settings,
    /// The first line that looks like a setting, but does not count because code comes before it.
    pub misplaced: Option<usize>,
}

/// A file that cannot be read has no settings. Its build will say what is wrong with it.
pub fn read(file: &Path, work_folder: &WorkFolder) -> Result<Comments> {
    let bytes = fs::read(file).unwrap_or_default();
    let source = text::normalize(&String::from_utf8_lossy(&bytes));
    let (top, mut comments) = (lines_before_code(&source), Comments::default());
    for (number, line) in (1..).zip(source.lines()) {
        let Some(toml) = setting_in(line) else {
            continue;
        };
        if number > top {
            comments.misplaced = comments.misplaced.or(toml.contains('=').then_some(number));
            continue;
        }
        let place = format!(":{number}");
        let on_line = |cause| error!("{}{place}: {cause}", file.display());
        let (key, value) = parse(toml, work_folder).map_err(on_line)?;
        if comments.settings.has(&key) {
            return Err(on_line(error!("`{key}` is set twice")));
        }
        comments.settings.0.push(Setting {
            key,
            value,
            file: file.into(),
            place,
        });
    }
    Ok(comments)
}

fn setting_in(line: &str) -> Option<&str> {
    let comment = line.trim().strip_prefix("//")?;
    Some(comment.trim_start().strip_prefix("judge:")?.trim_start())
}

/// Counts the first lines that hold only comments, inner attributes or nothing.
fn lines_before_code(source: &str) -> usize {
    let mut rest = source.trim_start();
    let ends = [("//", "\n"), ("/*", "*/"), ("#![", "]"), ("#!", "\n")];
    while let Some((_, end)) = ends.iter().find(|(start, _)| rest.starts_with(start)) {
        rest = rest.split_once(end).unwrap_or_default().1.trim_start();
    }
    source[..source.len() - rest.len()].lines().count()
}

/// Has Cargo parse one line of TOML, as part of a manifest that holds nothing else.
fn parse(toml: &str, work_folder: &WorkFolder) -> Result<(String, Json)> {
    let malformed = || error!("`{toml}` is not one setting, such as `judges = [\"uva\"]`");
    let (scratch, slot) = (work_folder.scratch()?, format!("{:x}", fingerprint(toml)));
    let parsed = work_folder
        .cache(".settings")
        .text(&slot, toml, &scratch, || {
            let manifest =
                scratch.write("Cargo.toml", format!("[workspace.metadata]\n{toml}\n"))?;
            let mut cargo = CARGO.command();
            cargo.args(["metadata", "--format-version=1", "--no-deps"]);
            let output = tool::run(cargo.arg("--manifest-path").arg(manifest))?;
            if !output.status.success() {
                let errors = String::from_utf8_lossy(&output.stderr);
                let first = errors.lines().next().unwrap_or_default();
                bail!("{}: {}", malformed(), first.trim_start_matches("error: "));
            }
            Ok(Json::parse(&String::from_utf8_lossy(&output.stdout))?["metadata"].to_string())
        })?;
    match Json::parse(&parsed)? {
        Json::Object(mut members) => members.pop().ok_or_else(malformed),
        _ => Err(malformed()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_top_of_a_file_ends_at_its_first_item() {
        for (source, lines) in [
            ("", 0),
            ("fn main() {}\n// a", 0),
            ("// a\n\n//! b\nuse x;\n// c\n", 3),
            ("#!/bin/sh\n/* a\nb */\n#![allow(\nunused)]\n// c\nfn", 6),
            ("// a", 1),
            ("/* a\n", 1),
        ] {
            assert_eq!(lines_before_code(source), lines, "{source:?}");
        }
    }
}
