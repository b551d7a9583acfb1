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
    let ((top, code), mut comments) = (split_top(&source), Comments::default());
    let line_of = |rest: &str| source[..source.len() - rest.len()].matches('\n').count() + 1;
    let is_setting = |line: &str| setting_in(line).is_some_and(|toml| toml.contains('='));
    comments.misplaced = code
        .lines()
        .position(is_setting)
        .map(|index| line_of(code) + index);
    for rest in top {
        let Some(toml) = rest.lines().next().and_then(setting_in) else {
            continue;
        };
        let number = line_of(rest);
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

/// `//! Judge: BOJ` is prose, but with an `=` such a spelling is surely meant as a setting.
fn setting_in(line: &str) -> Option<&str> {
    let (label, toml) = line.trim().strip_prefix("//")?.split_once(':')?;
    let is_alike = label
        .trim_start_matches(['/', '!'])
        .trim()
        .eq_ignore_ascii_case("judge");
    (label.trim_start() == "judge" || is_alike && toml.contains('=')).then_some(toml.trim_start())
}

/// Splits the comments and inner attributes at the top of `source` from the code below. Each piece runs on to
/// the end of `source`, so that its length gives its line.
fn split_top(source: &str) -> (Vec<&str>, &str) {
    let (mut top, mut rest) = (Vec::new(), source.trim_start());
    let ends = [("//", "\n"), ("/*", "*/"), ("#![", "]"), ("#!", "\n")];
    while let Some((_, end)) = ends.iter().find(|(start, _)| rest.starts_with(start)) {
        top.push(rest);
        rest = rest.split_once(end).unwrap_or_default().1.trim_start();
    }
    (top, rest)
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
    fn only_line_comments_above_the_first_item_are_settings() {
        for (source, expected) in [
            ("fn main() {}\n// judge: a = 1", ""),
            (
                "// judge: a\n\n//! Judge: BOJ\n//! Judge: b = 1\nuse x;",
                "a,b = 1",
            ),
            (
                "#!/bin/sh\n/* x\n// judge: a\n*/\n#![allow(\nunused)]\n//judge:b",
                "b",
            ),
            ("/* a\n// judge: b", ""),
        ] {
            let lines = split_top(source)
                .0
                .into_iter()
                .filter_map(|rest| rest.lines().next());
            let settings: Vec<_> = lines.filter_map(setting_in).collect();
            assert_eq!(settings.join(","), expected, "{source:?}");
        }
    }
}
