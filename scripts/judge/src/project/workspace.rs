//! The workspace as Cargo sees it.

use std::path::{Path, PathBuf};

use super::{Edition, Origin, WorkFolder};
use crate::base::{error, Error, Json, Result};
use crate::process::tool;

pub struct Workspace {
    pub root: PathBuf,
    pub target_folder: PathBuf,
    /// The members, and all that they depend on.
    pub packages: Vec<Package>,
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
    /// Whether the package comes from a registry or from git, not from a folder of the user's.
    pub is_downloaded: bool,
    pub targets: Vec<Target>,
    /// The dependencies of every kind, as the manifest names them.
    pub declared: Vec<DeclaredDependency>,
    /// The normal dependencies: not those of tests or build scripts.
    pub dependencies: Vec<Dependency>,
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
        Workspace::ask_cargo(&[])
    }

    /// Loads the members alone, which may be none. No dependency is fetched or resolved.
    pub fn load_members() -> Result<Workspace> {
        Workspace::ask_cargo(&["--no-deps"])
    }

    pub fn manifest(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    /// The members that have a `[package.metadata.judge]` table.
    pub fn problems(&self) -> impl Iterator<Item = &Package> {
        self.packages
            .iter()
            .filter(|it| it.judge_table != Json::Null)
    }

    /// All that `package` depends on, the direct dependencies first.
    pub fn dependencies_of(&self, package: &Package) -> Vec<&Package> {
        let mut found = Vec::from_iter(package.dependencies.iter().map(|it| it.package));
        let mut done = 0;
        while let Some(&index) = found.get(done) {
            for dependency in &self.packages[index].dependencies {
                if !found.contains(&dependency.package) {
                    found.push(dependency.package);
                }
            }
            done += 1;
        }
        found
            .into_iter()
            .map(|index| &self.packages[index])
            .collect()
    }

    /// Where a new problem goes: beside the others if they lie together, else at the root.
    pub fn folder_for(&self, problem: &str) -> PathBuf {
        let mut parents = self.problems().map(|package| package.folder().parent());
        let first = parents.next().flatten();
        let shared = first
            .filter(|parent| parent.starts_with(&self.root) && parents.all(|other| other == first));
        shared.unwrap_or(&self.root).join(problem)
    }

    pub fn cases_folder(&self, problem: &str) -> PathBuf {
        self.root.join("testdata").join(problem)
    }

    pub fn work_folder(&self) -> WorkFolder {
        WorkFolder(self.target_folder.join("judge"))
    }

    /// A file's name for a message, as Cargo gives it.
    pub fn name_of(&self, file: &Path) -> String {
        let relative = file.strip_prefix(&self.root).unwrap_or(file);
        relative.display().to_string()
    }

    fn ask_cargo(flags: &[&str]) -> Result<Workspace> {
        let text = tool::CARGO.ask(&[&["metadata", "--format-version=1"], flags].concat());
        let metadata = Json::parse(&text.map_err(with_remedy)?)?;
        let read = |package| Package::read(package, &metadata);
        let packages = metadata["packages"].items().iter().map(read);
        Ok(Workspace {
            root: string(&metadata, "workspace_root")?.into(),
            target_folder: string(&metadata, "target_directory")?.into(),
            packages: packages.collect::<Result<_>>()?,
        })
    }
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest.parent().unwrap_or(Path::new("."))
    }

    /// The targets of a kind: `bin`, `lib`, `example`, `proc-macro`, `custom-build` and so on.
    pub fn targets_of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Target> {
        self.targets
            .iter()
            .filter(move |target| target.kinds.iter().any(|it| it == kind))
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

    fn read(package: &Json, metadata: &Json) -> Result<Package> {
        let (id, packages) = (&package["id"], metadata["packages"].items());
        let mut nodes = metadata["resolve"]["nodes"].items().iter();
        let node = nodes.find(|node| node["id"] == *id).unwrap_or(&Json::Null);

        let mut dependencies = Vec::new();
        for edge in node["deps"].items() {
            let is_normal = edge["dep_kinds"]
                .items()
                .iter()
                .any(|it| it["kind"] == Json::Null);
            let package = packages.iter().position(|other| other["id"] == edge["pkg"]);
            if let (true, Some(package)) = (is_normal, package) {
                let name = string(edge, "name")?;
                dependencies.push(Dependency { name, package });
            }
        }
        let targets = package["targets"].items().iter().map(|target| {
            Ok(Target {
                name: string(target, "name")?,
                kinds: target["kind"].strings().map(str::to_owned).collect(),
                source: string(target, "src_path")?.into(),
                edition: Edition::named(&string(target, "edition")?)?,
            })
        });
        let declared = package["dependencies"].items().iter().map(|dependency| {
            Ok(DeclaredDependency {
                package: string(dependency, "name")?,
                origin: Origin::of(dependency),
            })
        });
        Ok(Package {
            id: string(package, "id")?,
            name: string(package, "name")?,
            version: string(package, "version")?,
            description: string(package, "description").ok(),
            homepage: string(package, "homepage").ok(),
            manifest: string(package, "manifest_path")?.into(),
            license: string(package, "license").ok(),
            is_downloaded: package["source"] != Json::Null,
            targets: targets.collect::<Result<_>>()?,
            declared: declared.collect::<Result<_>>()?,
            dependencies,
            judge_table: match metadata["workspace_members"].items().contains(id) {
                true => package["metadata"]["judge"].clone(),
                false => Json::Null,
            },
        })
    }
}

impl Target {
    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}

/// Adds a remedy to the errors of Cargo's that a new user is likely to meet.
fn with_remedy(error: Error) -> Error {
    let says = |words| error.0.contains(words);
    if says("could not find `Cargo.toml`") {
        return error!(
            "there is no workspace here or above. To start one, save this as Cargo.toml:\n    [workspace]\n    \
             resolver = \"2\"\n    [workspace.dependencies]\n    common-io = {{ git = \"URL\" }}"
        );
    }
    if says("the workspace has no members") {
        return error!("the workspace has no problems yet; the command `new` makes one");
    }
    let is_missing_member = says("failed to load manifest for workspace member");
    match is_missing_member && says("failed to read") && !says("dependency") {
        true => error!("{error}\nIf that crate was deleted, take it out of `members` too"),
        false => error,
    }
}

fn string(object: &Json, key: &str) -> Result<String> {
    let value = object[key].as_str().map(str::to_owned);
    value.ok_or_else(|| error!("the output of `cargo metadata` has no `{key}`"))
}
