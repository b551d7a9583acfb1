//! Loads the workspace around the current folder, and makes runs take turns at changing it.

use std::fs::File;
use std::path::Path;

use super::{console, report};
use crate::base::{bail, current_folder, error, Error, Result};
use crate::create::members::Members;
use crate::project::{nearest_manifest, Workspace};

/// Loads the workspace that `folder` is in. A folder in none has a workspace with no packages.
pub fn around(folder: &Path) -> Result<Workspace> {
    match nearest_manifest(folder) {
        Some(manifest) => Workspace::open(&manifest).map_err(with_remedy),
        None => Ok(Workspace::default()),
    }
}

pub fn load_members() -> Result<Workspace> {
    let Some(manifest) = nearest_manifest(&current_folder()?) else {
        let remedy = report::command_line(["init"]);
        bail!("there is no workspace here or above; `{remedy}` makes one");
    };
    Workspace::load_members(&manifest).map_err(with_remedy)
}

/// Takes the lock, and then loads the workspace's members as they are under it.
pub fn load_to_change() -> Result<(Workspace, File)> {
    let lock = lock_for_changes(&load_even_if_empty()?)?;
    Ok((load_members()?, lock))
}

/// Loads the workspace's members, after giving a placeholder file to any pattern that matches nothing.
pub fn load_even_if_empty() -> Result<Workspace> {
    load_members().or_else(|cause| {
        Members::around_here().ok_or(cause)?.fill_empty_patterns()?;
        load_members()
    })
}

pub fn lock_for_changes(workspace: &Workspace) -> Result<File> {
    let on_wait = || console::note("waiting for another run to save its files");
    workspace.work_folder().lock(".changes", on_wait)
}

/// Explains why Cargo has failed, if the cause is one that a new user is likely to meet.
fn with_remedy(failure: Error) -> Error {
    match Members::around_here() {
        Some(members) if members.missing().next().is_some() => error!(
            "{failure}\nIf that crate was deleted, take it out of `members` too; `judge remove FOLDER` does that"
        ),
        Some(members) if members.empty_patterns().next().is_some() => error!(
            "a pattern in the workspace's `members` matches no problems yet; the command `new` makes one"
        ),
        _ => failure,
    }
}
