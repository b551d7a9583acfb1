//! Finds the test cases in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::{bail, At, Result};

/// Deeper than this, a link must be leading in a circle.
const DEEPEST: usize = 32;

pub struct Case {
    /// Its path from the folder of cases, without the extension.
    pub name: String,
    pub input: PathBuf,
    /// Missing only where a checker judges.
    pub answer: Option<PathBuf>,
}

/// Every `NAME.in` under `folder` with its `NAME.out`, in natural order. No cases is an error.
pub fn find(folder: &Path, needs_answers: bool) -> Result<Vec<Case>> {
    let mut files = Vec::new();
    if folder.exists() {
        list_files(folder, 0, &mut files)?;
    }
    let mut answers: Vec<&PathBuf> = files
        .iter()
        .filter(|file| has_extension(file, "out"))
        .collect();
    answers.sort_by_cached_key(|answer| answer.with_extension(""));

    let mut cases = Vec::new();
    for input in files.iter().filter(|file| has_extension(file, "in")) {
        let stem = input.with_extension("");
        let answer = answers
            .binary_search_by_key(&stem, |answer| answer.with_extension(""))
            .ok();
        if answer.is_none() && needs_answers {
            bail!(
                "{} has no .out file beside it, and the problem has no checker",
                input.display()
            );
        }
        cases.push(Case {
            name: stem
                .strip_prefix(folder)
                .unwrap_or(&stem)
                .to_string_lossy()
                .into_owned(),
            input: input.clone(),
            answer: answer.map(|place| answers[place].clone()),
        });
    }
    if cases.is_empty() {
        bail!(
            "no cases in {}: a case is NAME.in with NAME.out",
            folder.display()
        );
    }
    cases.sort_by_cached_key(|case| (natural_key(&case.name), case.input.clone()));
    Ok(cases)
}

/// Keeps the case named `pattern`, or else those whose names contain it. A `*` stands for anything.
pub fn keep_matching(cases: &mut Vec<Case>, pattern: &str) {
    if cases.iter().any(|case| case.name == pattern) {
        return cases.retain(|case| case.name == pattern);
    }
    cases.retain(|case| {
        let mut parts = pattern.split('*');
        parts
            .try_fold(case.name.as_str(), |rest, part| {
                Some(rest.split_once(part)?.1)
            })
            .is_some()
    });
}

fn list_files(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result {
    if depth > DEEPEST {
        bail!("{} is more than {DEEPEST} folders deep", folder.display());
    }
    for entry in fs::read_dir(folder).at(folder)? {
        let entry = entry.at(folder)?;
        // Hidden files include the `._NAME.in` that archives from macOS carry.
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        match entry.path() {
            path if path.is_dir() => list_files(&path, depth + 1, files)?,
            path => files.push(path),
        }
    }
    Ok(())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Orders `2` before `10`, by padding each number.
fn natural_key(name: &str) -> Vec<u8> {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = runs.flat_map(|run| {
        let padding = if run[0].is_ascii_digit() {
            20_usize.saturating_sub(run.len())
        } else {
            0
        };
        std::iter::repeat_n(b'0', padding).chain(run.iter().copied())
    });
    padded.collect()
}
