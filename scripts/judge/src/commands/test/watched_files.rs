//! The files whose change makes `test --watch` run again.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::options::Options;
use crate::process::os;
use crate::project::{cargo, cases, Package, Role, Workspace};

/// Only such files count in a folder of sources, so that a log or an editor's backup starts no run.
const SOURCE_EXTENSIONS: &[&str] = &["rs", "toml", "c", "cc", "cpp", "h", "hpp", "py"];

/// Each file that exists, with its [stamp](os::change_stamp).
pub type Stamps = BTreeMap<PathBuf, u64>;

#[derive(Clone)]
pub struct WatchedFiles {
    /// A build that fails lists no sources, so whole folders are watched: those of the crates, and the
    /// workspace's own for modules that several crates share.
    source_folders: BTreeSet<PathBuf>,
    skipped_folders: [PathBuf; 3],
    case_folders: Vec<PathBuf>,
    /// The sources and helpers that are known by name, wherever they lie.
    files: BTreeSet<PathBuf>,
}

impl WatchedFiles {
    pub fn of(workspace: &Workspace, packages: &[&Package], options: &Options) -> WatchedFiles {
        let crates = packages
            .iter()
            .flat_map(|package| workspace.with_all_dependencies(package));
        let folders = crates
            .filter(|package| !package.is_downloaded)
            .map(Package::folder);
        let cases_of = |package: &&Package| {
            options
                .cases
                .map_or_else(|| workspace.cases_folder(&package.name), Path::to_owned)
        };
        let mut files = BTreeSet::new();
        for package in packages {
            files.extend(
                Role::VALIDATORS
                    .map(|role| package.helper_file(role))
                    .into_iter()
                    .flatten(),
            );
            files.extend(cargo::last_sources(workspace, package));
        }
        WatchedFiles {
            source_folders: folders
                .chain([&*workspace.root])
                .map(Path::to_owned)
                .collect(),
            skipped_folders: [
                workspace.target_folder.clone(),
                workspace.build_folder.clone(),
                workspace.cases_folder(""),
            ],
            case_folders: packages.iter().map(cases_of).collect(),
            files,
        }
    }

    pub fn stamps(&self) -> Stamps {
        let mut files: Vec<_> = self.files.iter().cloned().collect();
        for folder in &self.source_folders {
            self.list_sources(folder, &mut files);
        }
        for found in self
            .case_folders
            .iter()
            .flat_map(|folder| cases::list(folder))
        {
            files.extend(
                found
                    .cases
                    .into_iter()
                    .flat_map(|case| case.answer.into_iter().chain([case.input])),
            );
        }
        let stamp = |path: PathBuf| {
            let stamp = os::change_stamp(&path.metadata().ok()?);
            Some((path, stamp))
        };
        files.into_iter().filter_map(stamp).collect()
    }

    /// A crate below `folder` is left out: if it matters, it is among the source folders itself.
    fn list_sources(&self, folder: &Path, files: &mut Vec<PathBuf>) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let (path, name) = (entry.path(), entry.file_name());
            if name.as_encoded_bytes().starts_with(b".") || name == "target" {
                continue;
            }
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                files.extend(cases::has_extension(&path, SOURCE_EXTENSIONS).then_some(path));
            } else if !self.skipped_folders.contains(&path) && !path.join("Cargo.toml").exists() {
                self.list_sources(&path, files);
            }
        }
    }
}
