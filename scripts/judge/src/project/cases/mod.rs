//! Finds the test cases in a folder.

mod layout;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::base::{bail, printable_path, text, visible_names, with_slashes, At, Result};
use layout::Layout;
pub use layout::{has_extension, is_plain, Stray};

/// Deeper than this, a link must be leading in a circle.
const MAX_DEPTH: usize = 32;

#[derive(Clone)]
pub struct Case {
    /// The input's path within the folder of cases, escaped for a terminal. The extension is left
    /// out, unless it is the case's number or tells two cases apart.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

pub struct CaseList {
    /// The cases are in natural order.
    pub cases: Vec<Case>,
    /// The files that look like parts of cases, and are in none.
    pub strays: Vec<(PathBuf, Stray)>,
    archive: Option<PathBuf>,
}

/// Finds the cases under `folder`. Fails if there is none.
pub fn find(folder: &Path) -> Result<CaseList> {
    let path = folder.display();
    if !folder.exists() {
        bail!("no cases in {path}: there is no such folder");
    } else if layout::is_archive(folder) && !folder.is_dir() {
        bail!("{path} is an archive; unpack it, and name the folder instead");
    } else if !folder.is_dir() {
        bail!("{path} is a file; name the folder of cases, and pick one case with --only");
    }
    let found = list(folder)?;
    if !found.cases.is_empty() {
        return Ok(found);
    }
    match (&found.archive, found.strays.first()) {
        (Some(archive), _) => bail!("no cases in {path}: unpack {} first", archive.display()),
        (_, Some((answer, _))) => bail!("no cases in {path}: {} has no input", answer.display()),
        _ => bail!("no cases in {path}: a case is NAME.in with NAME.out or NAME.ans"),
    }
}

/// Like [`find`], but a missing or empty folder gives an empty list.
pub fn list(folder: &Path) -> Result<CaseList> {
    let mut files = Vec::new();
    if folder.exists() {
        list_files(folder, Path::new(""), &mut files)?;
    }
    files.sort();
    let Layout { cases, strays } = layout::pair(folder, &files)?;
    let mut names = HashSet::new();
    let cases = cases.into_iter().map(|(input, answer)| {
        Ok(Case {
            name: name_of(&input, &mut names),
            input: ordinary_file(folder.join(input))?,
            answer: answer
                .map(|answer| ordinary_file(folder.join(answer)))
                .transpose()?,
        })
    });
    let mut cases = cases.collect::<Result<Vec<Case>>>()?;
    cases.sort_by_cached_key(|case| natural_key(&case.name));
    let strays = strays
        .into_iter()
        .map(|(file, kind)| (folder.join(file), kind));
    let archive = files.iter().find(|file| layout::is_archive(file));
    Ok(CaseList {
        cases,
        strays: strays.collect(),
        archive: archive.map(|file| folder.join(file)),
    })
}

/// Keeps the case that `pattern` names, or whose input it names; else those whose names contain it.
/// A `*` stands for anything.
pub fn keep_matching(cases: &mut Vec<Case>, pattern: &str) {
    let name = text::compose_hangul(&with_slashes(pattern));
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

/// Lists the files under `subfolder` of `root`, by their paths within `root`.
fn list_files(root: &Path, subfolder: &Path, files: &mut Vec<PathBuf>) -> Result {
    let folder = &root.join(subfolder);
    if subfolder.iter().count() > MAX_DEPTH {
        bail!("{} is more than {MAX_DEPTH} folders deep", folder.display());
    }
    // Hidden files include the `._NAME.in` that archives from macOS carry.
    for name in visible_names(folder).at(folder)? {
        if folder.join(&name).is_dir() {
            list_files(root, &subfolder.join(name), files)?
        } else {
            files.push(subfolder.join(name))
        }
    }
    Ok(())
}

/// Opening a named pipe would wait for ever.
fn ordinary_file(path: PathBuf) -> Result<PathBuf> {
    if path.metadata().at(&path)?.is_file() {
        Ok(path)
    } else {
        bail!("{} is not an ordinary file", path.display())
    }
}

fn name_of(input: &Path, taken: &mut HashSet<PathBuf>) -> String {
    let stem = input.with_extension("");
    let name = if !layout::is_numbered(input) && taken.insert(stem.clone()) {
        stem
    } else {
        input.to_owned()
    };
    text::compose_hangul(&printable_path(&name))
}

/// Orders `2` before `10`, by padding each number, and `a` before `B`.
pub fn natural_key(name: &str) -> Vec<u8> {
    let (name, mut key) = (name.to_ascii_lowercase().into_bytes(), Vec::new());
    for run in name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.extend((run.len()..20).map(|_| b'0'));
        }
        key.extend(run);
    }
    key
}
