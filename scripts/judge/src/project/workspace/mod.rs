//! The workspace as Cargo sees it.

mod loose;
mod metadata;
mod origin;

use std::path::{Path, PathBuf};

use super::{Edition, RustVersion, WorkFolder};
use crate::base::{with_slashes, Json, Result};
use metadata::ask_cargo;
pub use origin::Origin;

/// The name of the package that solutions read and write with.
pub const COMMON_IO: &str = "common-io";

/// The header of the table that holds a problem's settings.
pub const JUDGE_TABLE: &str = "package.metadata.judge";

#[derive(Default)]
pub struct Workspace {
    /// The user's folder that holds `testdata`.
    pub root: PathBuf,
    /// The manifest at the top, as Cargo sees it. Loose files have none.
    pub manifest: PathBuf,
    /// Whether the dependencies are among the packages, and `Cargo.lock` is up to date.
    pub is_resolved: bool,
    pub target_folder: PathBuf,
    /// Where Cargo keeps what it has built on the way. By default that is the target folder.
    pub build_folder: PathBuf,
    /// The members and all that those depend on.
    pub packages: Vec<Package>,
    /// The `[workspace.metadata.judge]` table, else `Null`.
    pub judge_table: Json,
}

#[derive(Default)]
pub struct Package {
    /// The key by which Cargo's messages name the package.
    pub id: String,
    pub name: String,
    pub version: String,
    pub description: Option<String>,
    pub homepage: Option<String>,
    pub manifest: PathBuf,
    /// The folder of the sources. Only a stand-in's manifest lies elsewhere.
    pub folder: PathBuf,
    pub license: Option<String>,
    pub rust_version: Option<RustVersion>,
    pub is_member: bool,
    /// Whether the package comes from a registry or from git, not from a folder of the user's.
    pub is_downloaded: bool,
    /// Whether any member, in any kind of build, turns on a feature of this package.
    pub has_features_on: bool,
    /// The `[features]` table.
    pub features: Json,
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
    /// All that Cargo says of the dependency.
    pub json: Json,
}

pub struct Dependency {
    /// The name by which the dependent crate's source knows the library.
    pub name: String,
    /// An index into [`Workspace::packages`].
    pub package: usize,
}

impl Workspace {
    /// Loads the workspace that `manifest` is in. Cargo may write the lock file only if a member is a problem's
    /// crate. Otherwise a missing or stale lock file leaves the workspace unresolved.
    pub fn open(manifest: &Path) -> Result<Workspace> {
        let has_lock_file = manifest
            .ancestors()
            .any(|folder| folder.join("Cargo.lock").exists());
        if let Some(Ok(text)) = has_lock_file.then(|| ask_cargo(manifest, &["--locked"])) {
            return metadata::read(&text);
        }
        let members = Workspace::load_members(manifest)?;
        if members.problems().next().is_none() {
            return Ok(members);
        }
        Workspace::load(manifest)
    }

    /// Fetches and resolves the dependencies, which updates the lock file.
    pub fn load(manifest: &Path) -> Result<Workspace> {
        metadata::read(&Workspace::metadata_of(manifest)?)
    }

    /// Loads the members alone, which may be none. No dependency is fetched or resolved.
    pub fn load_members(manifest: &Path) -> Result<Workspace> {
        metadata::read(&ask_cargo(manifest, &["--no-deps"])?)
    }

    pub(super) fn metadata_of(manifest: &Path) -> Result<String> {
        ask_cargo(manifest, &[])
    }

    /// Reads the `metadata` of a stand-in for the package `original`. Sources, cases and builds stay in the
    /// folders of `original` and of its workspace, `home`.
    pub(super) fn standing_in(
        metadata: &str,
        home: &Workspace,
        original: &Package,
    ) -> Result<Workspace> {
        let mut workspace = Workspace {
            root: home.root.clone(),
            target_folder: home.target_folder.clone(),
            build_folder: home.build_folder.clone(),
            ..metadata::read(metadata)?
        };
        for package in workspace
            .packages
            .iter_mut()
            .filter(|package| package.is_member)
        {
            package.folder.clone_from(&original.folder);
            package.rust_version = original.rust_version;
        }
        Ok(workspace)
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

    /// The members that are a problem each.
    pub fn problems(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| package.is_problem())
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
        with_slashes(file.strip_prefix(&self.root).unwrap_or(file))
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

/// The manifest that Cargo would take in `folder`.
pub fn nearest_manifest(folder: &Path) -> Option<PathBuf> {
    let mut manifests = folder.ancestors().map(|folder| folder.join("Cargo.toml"));
    manifests.find(|manifest| manifest.exists())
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
    /// Whether the package as a whole is one problem. If not, each of its binaries may be one.
    pub fn is_problem(&self) -> bool {
        self.judge_table != Json::Null && !self.is_collection()
    }

    /// Whether the package has several binaries, none of which is named after it.
    pub fn is_collection(&self) -> bool {
        self.binaries().nth(1).is_some() && self.own_binary().is_none()
    }

    /// Each binary, with its index among the targets.
    pub fn binaries(&self) -> impl Iterator<Item = (usize, &Target)> {
        self.targets
            .iter()
            .enumerate()
            .filter(|(_, target)| target.kinds == ["bin"])
    }

    /// The index of the only binary, or else of the one that is named after the package.
    pub fn own_binary(&self) -> Option<usize> {
        let is_alone = self.binaries().nth(1).is_none();
        self.binaries()
            .find(|(_, binary)| is_alone || binary.name == self.name)
            .map(|(index, _)| index)
    }

    /// The examples, and then the binaries.
    pub fn programs(&self) -> impl Iterator<Item = &Target> {
        self.targets_of("example").chain(self.targets_of("bin"))
    }

    /// The folder in which Cargo looks for further binaries.
    pub fn binaries_folder(&self) -> PathBuf {
        self.folder.join("src/bin")
    }

    pub fn has_build_script(&self) -> bool {
        self.targets_of("custom-build").next().is_some()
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

impl DeclaredDependency {
    pub fn is_dev(&self) -> bool {
        self.json["kind"].as_str() == Some("dev")
    }
}

impl Target {
    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}
