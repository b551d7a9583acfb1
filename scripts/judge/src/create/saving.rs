//! Adds cases to a problem's folder, without changing or repeating one that is there.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::changes::Changes;
use crate::base::{At, Result};
use crate::project::{cases, Case};

pub struct NewCase<'a> {
    pub input: &'a [u8],
    pub answer: Option<&'a [u8]>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Saved {
    /// The case is new, or at least its answer.
    New,
    /// A case with this input was there.
    AlreadyThere,
    /// And it has another answer.
    AnswerDiffers,
}

/// Gives the case that holds each of `new`. They take the first free names that `name` makes of 1, 2, 3…
pub fn save(
    folder: &Path,
    new: &[NewCase],
    name: impl Fn(usize) -> String,
    changes: &mut Changes,
) -> Result<Vec<(Case, Saved)>> {
    changes.ensure_folder(folder)?;
    let found = cases::list(folder)?;
    let files = found
        .cases
        .iter()
        .map(|case| &case.input)
        .chain(&found.orphan_answers);
    let taken: HashSet<PathBuf> = files.map(|file| file.with_extension("")).collect();
    let mut free_names = (1..)
        .map(name)
        .filter(|name| !taken.contains(&folder.join(name)));

    // No way of saving a file makes it longer than this, so the big ones need not be read.
    let longest = new
        .iter()
        .map(|case| 2 * case.input.len() + 16)
        .fold(0, usize::max);
    let mut by_input = HashMap::new();
    for case in found.cases {
        if case.input.metadata().at(&case.input)?.len() <= longest as u64 {
            by_input
                .entry(read_normalized(&case.input)?)
                .or_insert(case);
        }
    }

    let mut saved = Vec::new();
    for NewCase { input, answer } in new {
        if let Some(known) = by_input.get_mut(&normalized(input)) {
            let how = complete(known, *answer, changes)?;
            saved.push((known.clone(), how));
            continue;
        }
        let name = free_names.next().unwrap_or_default();
        let case = Case {
            input: folder.join(format!("{name}.in")),
            answer: answer.map(|_| folder.join(format!("{name}.out"))),
            name,
        };
        // The answer first: on its own it is only a warning.
        if let (Some(path), Some(answer)) = (&case.answer, answer) {
            changes.create(path, answer)?;
        }
        changes.create(&case.input, input)?;
        by_input.insert(normalized(input), case.clone());
        saved.push((case, Saved::New));
    }
    Ok(saved)
}

/// Gives `case` the `answer`, unless it has one.
fn complete(case: &mut Case, answer: Option<&[u8]>, changes: &mut Changes) -> Result<Saved> {
    match (&case.answer, answer) {
        (None, Some(answer)) => {
            let path = case.answer.insert(case.input.with_extension("out"));
            changes.create(path, answer).map(|()| Saved::New)
        }
        (Some(own), Some(answer)) if read_normalized(own)? != normalized(answer) => {
            Ok(Saved::AnswerDiffers)
        }
        _ => Ok(Saved::AlreadyThere),
    }
}

/// What is left of a text, however it was saved.
fn normalized(text: &[u8]) -> Vec<u8> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let mut text = Vec::from_iter(text.iter().copied().filter(|&byte| byte != b'\r'));
    text.pop_if(|last| *last == b'\n');
    text
}

fn read_normalized(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).map(|text| normalized(&text)).at(file)
}
