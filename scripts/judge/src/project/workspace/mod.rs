//! The workspace as Cargo sees it.

mod metadata;
mod origin;

use std::path::{Path, PathBuf};

use super::{Edition, RustVersion, WorkFolder};
use crate::base::{Json, Result};
pub use origin::Origin;

/// The name of the package that solutions read and write with.
pub const COMMON_IO: &str = "common-io";

pub struct Workspace {
    pub root: PathBuf,
    pub target_folder: PathBuf,
    /// Where Cargo keeps what it has built on the way. By default that is the target folder.
    pub build_folder: PathBuf,
    /// The members and all that those depend on.
    pub packages: Vec<Package>,
    /// The `[workspace.metadata.judge]` table, else `Null`.
    pub judge_table: Json,
}

pub struct Package {
    /// The key by which Cargo's messages name the package.
    pub id: String,
    pub name: String,
    pub version: String,
    pub description: Option<String>,
    pub homepage: Option<String>,
    pub manifest: PathBuf,
    pub license: Option<String>,
    pub rust_version: Option<RustVersion>,
    /// Whether the package comes from a registry or from git, not from a folder of the user's.
    pub is_downloaded: bool,
    /// Whether any member, in any kind of build, turns on a feature of this package.
    pub has_features_on: bool,
    pub targets: Vec<Target>,
    /// The dependencies of every kind, as the manifest names them.
    pub declared: Vec<DeclaredDependency>,
    /// The normal dependencies: not those of tests or build scripts.
    pub dependencies: Vec<Dependency>,
    /// The dependencies of every kind, as indices into [`Workspace::packages`].
    all_dependencies: Vec<usize>,
    /// A member's `[package.metadata.judge]`, else `Null`.
    pub judge_table: Json,
}

pub struct Target {
    pub name: String,
    pub kinds: Vec<String>,
    pub source: PathBuf,
    pub edition: Edition,
}

pub struct DeclaredDependency {
    pub package: String,
    pub origin: Origin,
    pub is_dev: bool,
}

pub struct Dependency {
    /// The name by which the dependent crate's source knows the library.
    pub name: String,
    /// An index into [`Workspace::packages`].
    pub package: usize,
}

impl Workspace {
    /// The workspace around the current folder.
    pub fn load() -> Result<Workspace> {
        metadata::read(&metadata::ask_cargo(&[])?)
    }

    /// Loads the members alone, which may be none. No dependency is fetched or resolved.
    pub fn load_members() -> Result<Workspace> {
        metadata::read(&metadata::ask_cargo(&["--no-deps"])?)
    }

    /// Like [`load_members`](Self::load_members), but whatever the current folder is.
    pub fn load_members_at(root: &Path) -> Result<Workspace> {
        let manifest = format!("--manifest-path={}", root.join("Cargo.toml").display());
        metadata::read(&metadata::ask_cargo(&["--no-deps", &manifest])?)
    }

    pub fn manifest(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    pub fn lock_file(&self) -> PathBuf {
        self.root.join("Cargo.lock")
    }

    /// Whether `path` is something that Cargo or this tool has made.
    pub fn is_generated(&self, path: &Path) -> bool {
        // Nothing keeps a user from choosing a target folder that has the workspace in it.
        let holds = |folder: &PathBuf| path.starts_with(folder) && !self.root.starts_with(folder);
        holds(&self.target_folder) || holds(&self.build_folder)
    }

    /// The members that have a `[package.metadata.judge]` table.
    pub fn problems(&self) -> impl Iterator<Item = &Package> {
        self.packages
            .iter()
            .filter(|package| package.judge_table != Json::Null)
    }

    /// All that `package` depends on, the direct dependencies first.
    pub fn dependencies_of(&self, package: &Package) -> Vec<&Package> {
        let edges = |from: &Package| {
            from.dependencies
                .iter()
                .map(|dependency| dependency.package)
                .collect()
        };
        self.reachable(package, edges)
    }

    pub fn cases_folder(&self, problem: &str) -> PathBuf {
        cases_folder(&self.root, problem)
    }

    pub fn work_folder(&self) -> WorkFolder {
        WorkFolder::within(&self.target_folder)
    }

    /// A file's name for a message, as Cargo gives it.
    pub fn name_of(&self, file: &Path) -> String {
        let relative = file.strip_prefix(&self.root).unwrap_or(file);
        relative.display().to_string()
    }

    /// The packages that `edges` lead to from `package`, the nearest first.
    fn reachable(&self, package: &Package, edges: fn(&Package) -> Vec<usize>) -> Vec<&Package> {
        let mut found = edges(package);
        let mut done = 0;
        while let Some(&index) = found.get(done) {
            for next in edges(&self.packages[index]) {
                if !found.contains(&next) {
                    found.push(next);
                }
            }
            done += 1;
        }
        found.iter().map(|&index| &self.packages[index]).collect()
    }

    /// `package`, and all that it or its helpers may be built from.
    pub fn with_all_dependencies<'a>(&'a self, package: &'a Package) -> Vec<&'a Package> {
        let mut packages = self.reachable(package, |from| from.all_dependencies.clone());
        packages.push(package);
        packages
    }
}

/// The folder of a problem's cases, in the workspace at `root`.
pub fn cases_folder(root: &Path, problem: &str) -> PathBuf {
    root.join("testdata").join(problem)
}

/// The folder of the files to paste.
pub fn submit_folder(target_folder: &Path) -> PathBuf {
    target_folder.join("submit")
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest.parent().unwrap_or(Path::new("."))
    }

    /// The targets of a kind: `bin`, `lib`, `example`, `proc-macro`, `custom-build` and so on.
    pub fn targets_of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Target> {
        self.targets
            .iter()
            .filter(move |target| target.kinds.iter().any(|own| own == kind))
    }

    /// Whether `name` is that of the package or of its crate, as `ac-library-rs` and `ac_library` are.
    pub fn is_named(&self, name: &str) -> bool {
        self.name == name || self.crate_name() == name
    }

    /// The name that the source of a dependent crate uses, unless its manifest gives another.
    pub fn crate_name(&self) -> String {
        self.library()
            .map_or_else(|| self.name.replace('-', "_"), Target::crate_name)
    }

    /// The target that other crates can depend on, unless that is a procedural macro.
    pub fn library(&self) -> Option<&Target> {
        ["lib", "rlib", "dylib"]
            .into_iter()
            .find_map(|kind| self.targets_of(kind).next())
    }

    /// The target that other crates can depend on.
    pub fn library_or_macro(&self) -> Option<&Target> {
        self.library().or(self.targets_of("proc-macro").next())
    }
}

impl Target {
    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}
