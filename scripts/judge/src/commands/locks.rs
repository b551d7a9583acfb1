//! Makes runs take turns at adding problems and cases.

use std::fs::File;

use super::console;
use crate::base::Result;
use crate::project::Workspace;

/// Takes the lock, and then loads the workspace's members as they are under it.
pub fn workspace_to_change() -> Result<(Workspace, File)> {
    let lock = lock_for_changes(&Workspace::load_members()?)?;
    Ok((Workspace::load_members()?, lock))
}

pub fn lock_for_changes(workspace: &Workspace) -> Result<File> {
    let on_wait = || console::note("waiting for another run to save its files");
    // The other locks are named after crates, and no crate's name has a dot.
    workspace.work_folder().lock(".changes", on_wait)
}
