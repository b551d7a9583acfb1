//! Where a new problem goes if the user names no folder.

use std::path::PathBuf;

use super::member::is_marked_unfinished;
use super::names;
use crate::create::members::Members;
use crate::project::{Package, Workspace};

/// The folder in which all other problems lie, or else the root. The first problem goes where a pattern
/// in `members` expects it, if there is just one.
pub fn usual_parent(workspace: &Workspace) -> PathBuf {
    // A problem such as `abc300/a` lies in its contest's folder, which is no place for any other.
    let has_chosen_folder = |package: &&Package| {
        let folder = workspace.name_of(package.folder());
        folder.contains('/') && names::of_folder(&folder) == package.name
    };
    let others = workspace.problems().filter(|it| !has_chosen_folder(it));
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
