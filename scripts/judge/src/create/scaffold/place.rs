//! Where a new problem goes if the user names no folder. A contest's folder is one such as `abc300`, which
//! holds problems such as `abc300-a`.

use std::path::PathBuf;

use super::member::is_marked_unfinished;
use super::names;
use crate::base::current_folder;
use crate::create::members::Members;
use crate::project::{Package, Workspace};

/// The folder in which all problems outside contests lie, or else the root. The first problem goes where
/// a pattern in `members` expects it, if there is just one such pattern.
pub fn usual_parent(workspace: &Workspace) -> PathBuf {
    let mut parents = match workspace.problems().next() {
        Some(_) => parents_of_problems(workspace),
        None => pattern_folders_without_libraries(workspace),
    };
    parents.dedup();
    match &parents[..] {
        [shared] if shared.starts_with(&workspace.root) => shared.clone(),
        _ => workspace.root.clone(),
    }
}

/// The current folder, if it is a contest's.
pub fn contest_here(workspace: &Workspace) -> Option<PathBuf> {
    let here = current_folder().ok()?;
    let mut problems = workspace
        .problems()
        .filter(|problem| problem.folder.parent() == Some(&here));
    problems
        .any(|problem| is_in_contest(workspace, problem))
        .then_some(here)
}

fn parents_of_problems(workspace: &Workspace) -> Vec<PathBuf> {
    let others = workspace
        .problems()
        .filter(|problem| !is_in_contest(workspace, problem));
    others
        .filter_map(|problem| Some(problem.folder.parent()?.to_owned()))
        .collect()
}

fn pattern_folders_without_libraries(workspace: &Workspace) -> Vec<PathBuf> {
    let crates = workspace.packages.iter().map(|package| &package.folder);
    let libraries: Vec<_> = crates
        .filter(|folder| !is_marked_unfinished(folder))
        .collect();
    let members = Members::of(&workspace.root);
    let mut folders: Vec<_> = members.iter().flat_map(Members::pattern_folders).collect();
    folders.retain(|folder| !libraries.iter().any(|library| library.starts_with(folder)));
    folders
}

fn is_in_contest(workspace: &Workspace, package: &Package) -> bool {
    let folder = workspace.name_of(&package.folder);
    folder.contains('/') && names::of_folder(&folder) == package.name
}
