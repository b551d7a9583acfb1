//! Finds the test cases in a folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::{bail, text, At, Result};

/// Deeper than this, a link must be leading in a circle.
const MAX_DEPTH: usize = 32;

#[derive(Clone)]
pub struct Case {
    /// Its path from the folder of cases, without the extension, in a form that can be shown and typed.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

pub struct CaseList {
    /// In natural order.
    pub cases: Vec<Case>,
    /// Answers that have no input: each may be a case that is not being run.
    pub orphan_answers: Vec<PathBuf>,
}

/// Every `NAME.in` under `folder`, with its `NAME.out` or `NAME.ans`. No cases is an error.
pub fn find(folder: &Path) -> Result<CaseList> {
    if !folder.exists() {
        bail!("no cases in {}: there is no such folder", folder.display());
    }
    let found = list(folder)?;
    if found.cases.is_empty() {
        bail!(
            "no cases in {}: a case is NAME.in with NAME.out or NAME.ans",
            folder.display()
        );
    }
    Ok(found)
}

/// The same, where there may be none, and no folder either.
pub fn list(folder: &Path) -> Result<CaseList> {
    let mut files = Vec::new();
    if folder.exists() {
        list_files(folder, 0, &mut files)?;
    }
    files.sort();
    let mut answers = by_stem(&files, &["out", "ans"])?;
    let cases = by_stem(&files, &["in"])?.into_iter().map(|(stem, input)| {
        let name = stem.strip_prefix(folder).unwrap_or(&stem).as_os_str();
        Case {
            name: text::compose_hangul(&text::printable(name.as_encoded_bytes())),
            input,
            answer: answers.remove(&stem),
        }
    });
    let mut cases = Vec::from_iter(cases);
    cases.sort_by_cached_key(|case| natural_key(&case.name));
    Ok(CaseList {
        cases,
        orphan_answers: answers.into_values().collect(),
    })
}

/// For a message about one file, that `count` more lack the same.
pub fn nor_others(count: usize) -> String {
    match count {
        0 => String::new(),
        1 => " (nor has one more)".to_owned(),
        _ => format!(" (nor have {count} more)"),
    }
}

/// Keeps the case that `pattern` names, or whose input it names; else those whose names contain it.
/// A `*` stands for anything.
pub fn keep_matching(cases: &mut Vec<Case>, pattern: &str) {
    let name = text::compose_hangul(pattern);
    if cases.iter().any(|case| case.name == name) {
        return cases.retain(|case| case.name == name);
    }
    let file = Path::new(pattern).canonicalize().ok();
    cases.retain(|case| {
        let mut parts = name.split('*');
        let rest = parts.try_fold(case.name.as_str(), |rest, part| {
            Some(rest.split_once(part)?.1)
        });
        rest.is_some()
            || case.input.ends_with(pattern)
            || file.is_some() && case.input.canonicalize().ok() == file
    });
}

fn list_files(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result {
    if depth > MAX_DEPTH {
        bail!("{} is more than {MAX_DEPTH} folders deep", folder.display());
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

/// The files that have one of `extensions` in either letter case, by their paths without it.
fn by_stem(files: &[PathBuf], extensions: &[&str]) -> Result<BTreeMap<PathBuf, PathBuf>> {
    let mut found = BTreeMap::new();
    for file in files {
        let own = file.extension().unwrap_or_default();
        if !extensions
            .iter()
            .any(|extension| own.eq_ignore_ascii_case(extension))
        {
            continue;
        }
        // Opening a named pipe would wait for ever.
        if !file.metadata().at(file)?.is_file() {
            bail!("{} is not an ordinary file", file.display());
        }
        // Of an `.ans` and an `.out`, one is often the solution's own output.
        if let Some(duplicate) = found.insert(file.with_extension(""), file.clone()) {
            bail!(
                "{} and {} are for the same case; keep one",
                duplicate.display(),
                file.display()
            );
        }
    }
    Ok(found)
}

/// Orders `2` before `10`, by padding each number, and `a` before `B`.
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
        std::iter::repeat_n(b'0', padding).chain(run.iter().map(u8::to_ascii_lowercase))
    });
    padded.collect()
}
