//! Lists the user's files that go into a build, and remembers those of the last one.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::cargo_folder;
use crate::base::{fingerprint, replace_file, visible_names, At, Json, Result};
use crate::project::{DepInfo, Package, Workspace};

/// The files that Cargo has listed for a program, in its `dep_info`.
pub fn of_program(workspace: &Workspace, dep_info: &Path) -> Result<Vec<PathBuf>> {
    let mut walk = Walk::new(workspace);
    for path in DepInfo::read(dep_info).files {
        // A build script may name a whole folder.
        walk.add(workspace.root.join(path), &|_| true)?;
    }
    Ok(walk.files)
}

/// The Rust files in the folder of each library of `problem`, and all files of a package that has a build
/// script. Cargo lists no library's files if the program fails to compile, and a script may read any file.
pub fn of_libraries(workspace: &Workspace, problem: &Package) -> Result<Vec<PathBuf>> {
    let mut walk = Walk::new(workspace);
    for package in workspace.with_all_dependencies(problem) {
        let library = package.library_or_macro();
        if package.is_downloaded || library.is_none() && !package.has_build_script() {
            continue;
        }
        // A package may have thousands of binaries, which are no part of its library. If the library does
        // include one of their files, the ledger learns of it after a build.
        let skipped_folders = [workspace.cases_folder(""), package.binaries_folder()];
        let binaries = package
            .targets_of("bin")
            .map(|binary| binary.source.as_os_str());
        let binaries: HashSet<&OsStr> = binaries.collect();
        let is_own = |path: &Path| {
            !binaries.contains(path.as_os_str())
                && !skipped_folders.iter().any(|folder| folder == path)
                && !path.join("Cargo.toml").exists()
        };
        if package.has_build_script() {
            walk.add(package.folder.clone(), &is_own)?;
        } else if let Some(folder) = library.and_then(|library| library.source.parent()) {
            let is_rust = |path: &Path| path.extension().is_none_or(|extension| extension == "rs");
            walk.add(folder.into(), &|path| is_rust(path) && is_own(path))?;
        }
    }
    Ok(walk.files)
}

/// The files that went into the last build of the program in `root`, wherever they lie. After a failure,
/// the files that had errors are among them.
pub fn last_sources(workspace: &Workspace, root: &Path) -> Vec<PathBuf> {
    let list = fs::read_to_string(list_file(workspace, root)).unwrap_or_default();
    list.lines().map(|file| workspace.root.join(file)).collect()
}

/// Saves the list for [`last_sources`]. A failed build has no `sources`, so its `messages` must name the files.
pub fn remember(
    workspace: &Workspace,
    root: &Path,
    sources: &[PathBuf],
    messages: &[Json],
) -> Result {
    let line = |file: &PathBuf| format!("{}\n", file.display());
    let mut lines: BTreeSet<String> = sources.iter().map(line).collect();
    if sources.is_empty() {
        let spans = messages
            .iter()
            .flat_map(|message| message["message"]["spans"].items());
        let named = spans.filter_map(|span| Some(workspace.root.join(span["file_name"].as_str()?)));
        lines.extend(
            named
                .chain(last_sources(workspace, root))
                .map(|file| line(&file)),
        );
    }
    replace_file(&list_file(workspace, root), String::from_iter(lines))
}

fn list_file(workspace: &Workspace, root: &Path) -> PathBuf {
    cargo_folder(workspace).join(format!("sources-{:016x}", fingerprint(root)))
}

struct Walk<'a> {
    workspace: &'a Workspace,
    /// Links may lead in a circle, so each folder is entered once.
    visited: HashSet<PathBuf>,
    files: Vec<PathBuf>,
}

impl Walk<'_> {
    fn new(workspace: &Workspace) -> Walk<'_> {
        Walk {
            workspace,
            visited: HashSet::new(),
            files: Vec::new(),
        }
    }

    /// Adds the file `path`, or the wanted files under the folder `path`.
    fn add(&mut self, path: PathBuf, is_wanted: &dyn Fn(&Path) -> bool) -> Result {
        // An editor's backup is a renamed file, which would look like an edit with an old time.
        if self.workspace.is_generated(&path) || path.as_os_str().as_encoded_bytes().ends_with(b"~")
        {
            return Ok(());
        }
        if path.is_file() {
            self.files.push(path);
        } else if path.is_dir() && self.visited.insert(path.canonicalize().at(&path)?) {
            let children = visible_names(&path)
                .at(&path)?
                .into_iter()
                .map(|name| path.join(name));
            for child in children.filter(|child| is_wanted(child)) {
                self.add(child, is_wanted)?;
            }
        }
        Ok(())
    }
}
