//! Loads the workspace around the current folder, and makes runs take turns at changing it.

use std::env;
use std::fs::File;

use super::console;
use crate::base::{error, Error, Result};
use crate::create::members::Members;
use crate::project::Workspace;

pub fn load() -> Result<Workspace> {
    Workspace::load().map_err(|failure| match load_members() {
        Ok(members) if members.packages.is_empty() => {
            error!("the workspace has no problems yet; the command `new` makes one")
        }
        members => members.err().unwrap_or(failure),
    })
}

pub fn load_members() -> Result<Workspace> {
    Workspace::load_members().map_err(with_remedy)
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
    let has_manifest = env::current_dir().map(|here| {
        here.ancestors()
            .any(|folder| folder.join("Cargo.toml").exists())
    });
    if let Ok(false) = has_manifest {
        return error!(
            "there is no workspace here or above. To start one, save this as Cargo.toml:\n    [workspace]\n    \
             resolver = \"2\"\n    [workspace.dependencies]\n    common-io = {{ git = \"URL\" }}"
        );
    }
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
