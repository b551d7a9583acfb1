//! Finds the test cases in a folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::{bail, text, At, Result};

/// Deeper than this, a link must be leading in a circle.
const MAX_DEPTH: usize = 32;

#[derive(Clone)]
pub struct Case {
    /// The input's path within the folder of cases, without its extension, escaped for a terminal.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

pub struct CaseList {
    /// The cases are in natural order.
    pub cases: Vec<Case>,
    /// Answers that have no input: each may be a case that is not being run.
    pub orphan_answers: Vec<PathBuf>,
}

/// Finds every `NAME.in` under `folder`, with its `NAME.out` or `NAME.ans`. Fails if there is none.
pub fn find(folder: &Path) -> Result<CaseList> {
    let (found, path) = (list(folder)?, folder.display());
    if !folder.exists() {
        bail!("no cases in {path}: there is no such folder");
    } else if found.cases.is_empty() {
        bail!("no cases in {path}: a case is NAME.in with NAME.out or NAME.ans");
    }
    Ok(found)
}

/// Like [`find`], but a missing or empty folder gives an empty list.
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

/// The end of a message that one file lacks something, when `count` more lack it too.
pub fn others_lack_it_too(count: usize) -> String {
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
        if !extensions.iter().any(|it| own.eq_ignore_ascii_case(it)) {
            continue;
        }
        // Opening a named pipe would wait for ever.
        if !file.metadata().at(file)?.is_file() {
            bail!("{} is not an ordinary file", file.display());
        }
        // If a case has both an `.ans` and an `.out`, one is often the solution's own output.
        if let Some(duplicate) = found.insert(file.with_extension(""), file.clone()) {
            let (first, second) = (duplicate.display(), file.display());
            bail!("{first} and {second} are for the same case; keep one");
        }
    }
    Ok(found)
}

/// Orders `2` before `10`, by padding each number, and `a` before `B`.
fn natural_key(name: &str) -> Vec<u8> {
    let (name, mut key) = (name.to_ascii_lowercase().into_bytes(), Vec::new());
    for run in name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.extend((run.len()..20).map(|_| b'0'));
        }
        key.extend(run);
    }
    key
}
