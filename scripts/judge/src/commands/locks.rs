//! Makes runs take turns at adding problems and cases.

use std::fs::File;

use super::console;
use crate::base::Result;
use crate::create::members::Members;
use crate::project::Workspace;

/// Takes the lock, and then loads the workspace's members as they are under it.
pub fn workspace_to_change() -> Result<(Workspace, File)> {
    let lock = lock_for_changes(&load_even_if_empty()?)?;
    Ok((Workspace::load_members()?, lock))
}

/// Loads the workspace's members, after giving a placeholder file to any pattern that matches nothing.
pub fn load_even_if_empty() -> Result<Workspace> {
    Workspace::load_members().or_else(|cause| {
        Members::around_here().ok_or(cause)?.fill_empty_patterns()?;
        Workspace::load_members()
    })
}

pub fn lock_for_changes(workspace: &Workspace) -> Result<File> {
    let on_wait = || console::note("waiting for another run to save its files");
    // The other locks are named after crates, and no crate's name has a dot.
    workspace.work_folder().lock(".changes", on_wait)
}
