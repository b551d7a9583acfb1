//! Where a new problem goes if the user names no folder. A contest's folder is one such as `abc300`, which
//! holds problems such as `abc300-a`.

use std::env;
use std::path::PathBuf;

use super::member::is_marked_unfinished;
use super::names;
use crate::create::members::Members;
use crate::project::{Package, Workspace};

/// The folder in which all problems outside contests lie, or else the root. The first problem goes where a pattern
/// in `members` expects it, if there is just one.
pub fn usual_parent(workspace: &Workspace) -> PathBuf {
    let others = workspace
        .problems()
        .filter(|it| !is_in_contest(workspace, it));
    let mut parents =
        Vec::from_iter(others.filter_map(|it| Some(it.folder().parent()?.to_owned())));
    if let (None, Ok(members)) = (workspace.problems().next(), Members::of(&workspace.root)) {
        let has_library = |folder: &PathBuf| {
            let crates = workspace.packages.iter().map(Package::folder);
            crates
                .filter(|it| !is_marked_unfinished(it))
                .any(|it| it.starts_with(folder))
        };
        parents.extend(members.pattern_folders().filter(|it| !has_library(it)));
    }
    parents.dedup();
    match &parents[..] {
        [shared] if shared.starts_with(&workspace.root) => shared.clone(),
        _ => workspace.root.clone(),
    }
}

/// The current folder, if it is a contest's.
pub fn contest_here(workspace: &Workspace) -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    let mut problems = workspace
        .problems()
        .filter(|it| it.folder().parent() == Some(&here));
    problems
        .any(|it| is_in_contest(workspace, it))
        .then_some(here)
}

fn is_in_contest(workspace: &Workspace, package: &Package) -> bool {
    let folder = workspace.name_of(package.folder());
    folder.contains('/') && names::of_folder(&folder) == package.name
}
