//! The problems around the current folder.

use std::path::Path;

use crate::base::{current_folder, error, visible_names, At, Error, Result};
use crate::commands::{report, workspace};
use crate::create::scaffold::contest_here;
use crate::project::{nearest_manifest, Entry, Workspace};

/// The problems that can be named here: those of the workspace, and the loose files. Within a workspace, a
/// file counts only if it has cases, since it may be a template.
pub fn all() -> Result<Vec<Entry>> {
    let here = current_folder()?;
    let mut entries = Entry::all_in(workspace::around(&here)?);
    let is_outside = nearest_manifest(&here).is_none();
    if is_outside || here.join("testdata").exists() {
        let names = visible_names(&here).at(&here)?;
        let files: Vec<_> = names.iter().map(|name| here.join(name)).collect();
        let mut loose = Entry::all_in(Workspace::of_loose_files(&here, &files));
        loose.retain(|file| {
            is_outside
                || file.cases_folder().exists()
                    && entries.iter().all(|other| other.name != file.name)
        });
        entries.extend(loose);
    }
    Ok(entries)
}

/// Drops the binaries that are likely to be tools: those beside problems' crates, unless they come in bulk.
pub fn without_tools(mut entries: Vec<Entry>) -> Vec<Entry> {
    if entries.iter().any(|entry| entry.is_crate) {
        entries.retain(|entry| entry.is_crate || entry.is_in_collection);
    }
    entries
}

/// The problems that a command takes if none is named. In the folder of a problem, a contest or a package,
/// these are the ones in it. Elsewhere they are all problems.
pub fn implied() -> Result<Vec<Entry>> {
    let (here, mut entries) = (current_folder()?, all()?);
    let around = entries.iter().filter(|entry| is_inside(&here, entry));
    if let Some(innermost) =
        around.max_by_key(|entry| (here.starts_with(entry.cases_folder()), entry.own_folder()))
    {
        return Ok(vec![innermost.clone()]);
    }
    let is_in_package = |entry: &Entry| here.starts_with(&entry.package().folder);
    let is_at_root = entries
        .iter()
        .any(|entry| entry.workspace().manifest.parent() == Some(&here));
    if !is_at_root && entries.iter().any(is_in_package) {
        entries.retain(is_in_package);
    } else if let Some(contest) = entries
        .first()
        .and_then(|entry| contest_here(entry.workspace()))
    {
        entries.retain(|entry| entry.package().folder.starts_with(&contest));
    }
    entries = without_tools(entries);
    if entries.is_empty() {
        return Err(no_problems());
    }
    Ok(entries)
}

/// Whether the current folder belongs to one of `entries`.
pub fn is_within(entries: &[Entry]) -> bool {
    current_folder().is_ok_and(|here| entries.iter().any(|entry| is_inside(&here, entry)))
}

fn is_inside(here: &Path, entry: &Entry) -> bool {
    entry.holds(here) || here.starts_with(entry.cases_folder())
}

pub fn no_problems() -> Error {
    let is_in_workspace = current_folder().is_ok_and(|here| nearest_manifest(&here).is_some());
    if is_in_workspace {
        error!(
            "the workspace has no problems yet; `{}` makes one",
            report::command_line(["new", "NAME"])
        )
    } else {
        error!(
            "there is no .rs file here, and no workspace here or above; name a file, or run `{}`",
            report::command_line(["init"])
        )
    }
}
