//! The files whose change makes `test --watch` run again.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::options::Options;
use crate::process::os;
use crate::project::{cargo, cases, Entry, Problem, Role};

/// Only such files count in a folder of sources, so that a log or an editor's backup starts no run.
const SOURCE_EXTENSIONS: &[&str] = &["rs", "toml", "c", "cc", "cpp", "h", "hpp", "py"];

/// Each file that exists, with its [stamp](os::change_stamp).
pub type Stamps = BTreeMap<PathBuf, u64>;

#[derive(Clone, Default)]
pub struct WatchedFiles {
    /// A build that fails lists no sources, so whole folders are watched: those of the libraries, and for a
    /// problem's crate also its own and the workspace's. The folder of a loose file or of a package's binary is
    /// left out, since it may hold thousands of other solutions.
    source_folders: BTreeSet<PathBuf>,
    skipped_folders: BTreeSet<PathBuf>,
    case_folders: Vec<PathBuf>,
    /// The sources and helpers that are known by name, wherever they lie.
    files: BTreeSet<PathBuf>,
}

impl WatchedFiles {
    pub fn of(entries: &[Entry], options: &Options) -> WatchedFiles {
        let mut watched = WatchedFiles::default();
        for entry in entries {
            watched.add_sources(entry);
            let cases = options
                .cases
                .map_or_else(|| entry.cases_folder(), Path::to_owned);
            watched.case_folders.push(cases);
        }
        watched
    }

    fn add_sources(&mut self, entry: &Entry) {
        let (workspace, package) = (entry.workspace(), entry.package());
        self.files
            .extend([&workspace.manifest, &package.manifest].map(PathBuf::clone));
        self.files
            .extend(package.library().map(|library| library.source.clone()));
        let mut programs: Vec<PathBuf> = entry
            .binary()
            .iter()
            .map(|binary| binary.source.clone())
            .collect();
        if let Ok(problem) = Problem::read(entry) {
            let roles = [Role::Checker, Role::Interactor, Role::Naive];
            programs.extend(
                roles
                    .iter()
                    .filter_map(|&role| problem.helper_path(role).map(Path::to_owned)),
            );
            let task = problem.function_task.into_iter();
            self.files
                .extend(task.flat_map(|task| [task.adapter, task.grader]));
        }
        self.files.extend(
            programs
                .iter()
                .flat_map(|root| cargo::last_sources(workspace, root)),
        );
        self.files.extend(programs);

        let crates = workspace.with_all_dependencies(package).into_iter();
        let libraries = crates.filter(|other| !other.is_downloaded && other.id != package.id);
        self.source_folders
            .extend(libraries.map(|library| library.folder.clone()));
        self.source_folders
            .extend(entry.own_folder().map(Path::to_owned));
        self.source_folders
            .extend(entry.is_crate.then(|| workspace.root.clone()));
        self.skipped_folders.extend([
            workspace.target_folder.clone(),
            workspace.build_folder.clone(),
            workspace.cases_folder(""),
        ]);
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
