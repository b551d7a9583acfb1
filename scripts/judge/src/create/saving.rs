//! Adds cases to a problem's folder, without changing or repeating one that is there.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, slice};

use super::changes::{self, Changes};
use super::scaffold::names;
use crate::base::{bail, error, text, At, Result};
use crate::process::os::NOT_IN_FILE_NAMES;
use crate::project::cases::{self, Case, CaseList};

const MAX_NAME_LENGTH: usize = 100;

pub struct NewCase {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Saved {
    /// The case is new, or at least its answer.
    New,
    /// A case with this input was there.
    AlreadyThere,
    /// A case with this input was there, but with another answer.
    AnswerDiffers,
}

/// Saves each of `new` under the first free name that `name` makes of 1, 2, 3 and so on, unless a
/// case has its input. Returns the case that holds each.
pub fn save(
    folder: &Path,
    new: &[NewCase],
    name: impl Fn(usize) -> String,
    changes: &mut Changes,
) -> Result<Vec<(Case, Saved)>> {
    changes.ensure_folder(folder)?;
    let found = cases::list(folder)?;
    let taken = taken_names(&found);
    let mut free_names = (1..)
        .map(name)
        .filter(|name| !taken.contains(&folder.join(name)));

    // Even with CRLF and a BOM, an equal input is no longer than this, so bigger ones are not read.
    let longest = 2 * new.iter().map(|case| case.input.len()).fold(0, usize::max) + 16;
    let mut by_input = HashMap::new();
    for case in found.cases {
        // Only for `NAME.in` is it certain under which name an answer would be found.
        let can_have_answer = case.answer.is_some() || cases::is_plain(&case.input);
        if can_have_answer && case.input.metadata().at(&case.input)?.len() <= longest as u64 {
            by_input
                .entry(read_normalized(&case.input)?)
                .or_insert(case);
        }
    }

    let mut saved = Vec::new();
    for contents @ NewCase { input, answer } in new {
        if let Some(known) = by_input.get_mut(&normalized(input)) {
            let how = complete(known, answer.as_deref(), changes)?;
            saved.push((known.clone(), how));
            continue;
        }
        let case = write(
            folder,
            free_names.next().unwrap_or_default(),
            contents,
            changes,
        )?;
        by_input.insert(normalized(input), case.clone());
        saved.push((case, Saved::New));
    }
    Ok(saved)
}

/// Like [`save`], for a single case.
pub fn save_one(
    folder: &Path,
    new: &NewCase,
    name: impl Fn(usize) -> String,
    changes: &mut Changes,
) -> Result<(Case, Saved)> {
    let mut saved = save(folder, slice::from_ref(new), name, changes)?;
    saved.pop().ok_or(error!("nothing was written"))
}

/// Saves a case under a [free name](free_name), even if another case has its input.
pub fn save_as(folder: &Path, name: &str, new: &NewCase, changes: &mut Changes) -> Result<Case> {
    let written = write(folder, name.to_owned(), new, changes)?;
    let mut listed = cases::list(folder)?.cases.into_iter();
    let found = listed.find(|case| case.input == written.input && case.answer == written.answer);
    found.ok_or_else(|| {
        error!("`{name}` would be taken for part of another case; choose another name")
    })
}

pub fn sample_name(number: usize) -> String {
    format!("sample-{number}")
}

/// Returns the `chosen` name if a new case can have it, or else the first free name of a sample.
pub fn free_name(folder: &Path, chosen: Option<&str>) -> Result<String> {
    let taken = taken_names(&cases::list(folder)?);
    let is_free = |name: &String| {
        !taken.contains(&folder.join(name)) && !changes::exists(&folder.join(format!("{name}.out")))
    };
    let Some(name) = chosen.map(str::to_owned) else {
        return Ok((1..).map(sample_name).find(is_free).unwrap_or_default());
    };
    let is_plain = !name.starts_with('.')
        && !name.contains(|c: char| NOT_IN_FILE_NAMES.contains(c) || c.is_control());
    if !is_plain || !(1..=MAX_NAME_LENGTH).contains(&name.len()) {
        bail!(
            "{name:?} is no name for a case: that has 1 to {MAX_NAME_LENGTH} bytes, nothing of `{NOT_IN_FILE_NAMES}`, \
             and no `.` at its start"
        );
    }
    names::require_no_device(&name)?;
    if !is_free(&name) {
        bail!(
            "{} already has a case named `{name}`, which is left as it is",
            folder.display()
        );
    }
    Ok(name)
}

/// The paths of the files in the folder, without their extensions.
fn taken_names(found: &CaseList) -> HashSet<PathBuf> {
    let inputs = found.cases.iter().map(|case| &case.input);
    let files = inputs.chain(found.strays.iter().map(|(file, _)| file));
    let files = files.chain(found.cases.iter().flat_map(|case| &case.answer));
    files.map(|file| file.with_extension("")).collect()
}

fn write(folder: &Path, name: String, new: &NewCase, changes: &mut Changes) -> Result<Case> {
    let case = Case {
        input: folder.join(format!("{name}.in")),
        answer: new
            .answer
            .as_ref()
            .map(|_| folder.join(format!("{name}.out"))),
        name,
    };
    // The input is written first, because saving it again completes a case that has no answer.
    changes.create(&case.input, &new.input)?;
    if let (Some(path), Some(answer)) = (&case.answer, &new.answer) {
        changes.create(path, answer)?;
    }
    Ok(case)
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

/// The text without a BOM, CRs and a final line break, which depend only on how it was saved.
fn normalized(text: &[u8]) -> Vec<u8> {
    let mut text: Vec<_> = text::without_bom(text)
        .iter()
        .copied()
        .filter(|&byte| byte != b'\r')
        .collect();
    text.pop_if(|last| *last == b'\n');
    text
}

fn read_normalized(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).map(|text| normalized(&text)).at(file)
}
