//! Finds what else in the workspace needs a file that is about to be deleted.
//!
//! ```text
//! [[bin]] path = "../a/src/main.rs"       a path in a manifest,
//! #[path = "../../a/src/dsu.rs"]          one in a source file,
//! testdata/b -> a                         or a link
//! ```

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, iter};

use crate::base::{bail, real_path, Json, Result};
use crate::create::changes::walk;
use crate::project::{cases, Package, Workspace};

/// A path in a file of another kind is not looked for.
const SOURCE_EXTENSIONS: [&str; 9] = ["rs", "toml", "c", "cc", "cpp", "h", "hpp", "py", "sh"];

/// Fails if a member other than the problem `name` needs any of the `deleted` files and folders.
pub fn require_none(workspace: &Workspace, deleted: &[PathBuf], name: &str) -> Result {
    let places: Vec<PathBuf> = deleted.iter().filter_map(|path| place_of(path)).collect();
    let refuse_any = |user: &str, paths: Vec<PathBuf>| match paths
        .iter()
        .find(|path| path.exists() && leads_into(path, &places))
    {
        Some(path) => {
            let path = workspace.name_of(path);
            bail!("{user} uses {path}, which would go with {name}; give it a copy of its own first")
        }
        None => Ok(()),
    };
    for other in workspace.packages.iter().filter(|other| other.name != name) {
        refuse_any(&other.name, paths_used_by(workspace, other, deleted))?;
    }
    refuse_any(
        "the workspace",
        paths_in_table(&workspace.judge_table, &workspace.root),
    )
}

/// Every path that `package` may use. Most of those from its sources are no paths at all, and do not exist.
fn paths_used_by(workspace: &Workspace, package: &Package, deleted: &[PathBuf]) -> Vec<PathBuf> {
    let folder = &package.folder;
    let mut paths = paths_in_table(&package.judge_table, folder);
    paths.extend(package.targets.iter().map(|target| target.source.clone()));
    // The folder of a package at the root also holds the manifest that lists the problem, and the problem.
    let is_foreign = |file: &Path| {
        workspace.is_generated(file)
            || file == workspace.manifest
            || deleted.iter().any(|path| file.starts_with(path))
    };
    let cases_folder = workspace.cases_folder(&package.name);
    // With the dot, a link to a folder of cases is followed.
    let mut pending = [walk(folder), walk(&cases_folder.join("."))].concat();
    let mut seen = BTreeSet::new();
    while let Some((file, kind)) = pending.pop() {
        if kind.is_symlink() && !is_foreign(&file) {
            paths.push(file);
        } else if cases::has_extension(&file, &SOURCE_EXTENSIONS) && !is_foreign(&file) {
            let named = paths_in_source(&file, folder);
            // A module outside the package can lead on, also through the modules beside it.
            let modules = named
                .iter()
                .filter(|path| cases::has_extension(path, &["rs"]));
            for module in modules.filter_map(|path| real_path(path).ok()) {
                let beside = module.parent().filter(|parent| !folder.starts_with(parent));
                let found = walk(beside.unwrap_or(&module)).into_iter();
                pending.extend(found.filter(|(path, _)| seen.insert(path.clone())));
            }
            paths.extend(named);
        }
    }
    paths.push(cases_folder);
    paths
}

/// What each string in `file` could name, if the file is of the package in `folder`.
fn paths_in_source(file: &Path, folder: &Path) -> Vec<PathBuf> {
    let (source, mut paths) = (fs::read_to_string(file).unwrap_or_default(), Vec::new());
    for text in source
        .split(['"', '\''])
        .filter(|text| text.contains('/') && !text.contains('\n'))
    {
        // This is for `concat!(env!("CARGO_MANIFEST_DIR"), "/../a/table.txt")`.
        paths.push(folder.join(text.trim_start_matches('/')));
        // Within `mod a { .. }`, a path starts one folder deeper.
        let shortened = iter::successors(Some(text), |text| text.strip_prefix("../"));
        paths.extend(shortened.map(|text| file.with_file_name(text)));
    }
    paths
}

fn paths_in_table(table: &Json, folder: &Path) -> Vec<PathBuf> {
    let Json::Object(keys) = table else {
        return Vec::new();
    };
    let texts = keys.iter().filter_map(|(_, value)| value.as_str());
    texts.map(|text| folder.join(text)).collect()
}

/// Whether the way to `path`, which exists, goes through one of the `places`.
fn leads_into(path: &Path, places: &[PathBuf]) -> bool {
    path.ancestors().filter_map(place_of).any(|step| {
        places.iter().any(|place| step.starts_with(place))
            || fs::read_link(&step)
                .is_ok_and(|target| leads_into(&step.with_file_name(target), places))
    })
}

/// The canonical path, except that a link at its end is not followed.
fn place_of(path: &Path) -> Option<PathBuf> {
    Some(real_path(path.parent()?).ok()?.join(path.file_name()?))
}
