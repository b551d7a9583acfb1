//! The workspace as Cargo sees it.

use std::path::{Path, PathBuf};

use super::edition::Edition;
use crate::base::error::{error, Result};
use crate::base::json::Json;
use crate::base::scratch::Scratch;
use crate::base::tool;

pub struct Workspace {
    pub root: PathBuf,
    pub target_folder: PathBuf,
    /// The members, and all that they depend on.
    pub packages: Vec<Package>,
}

pub struct Package {
    pub name: String,
    pub version: String,
    pub manifest: PathBuf,
    pub is_from_registry: bool,
    pub targets: Vec<Target>,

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

pub struct Dependency {
    /// What the dependent's source calls it.
    pub name: String,
    /// An index into [`Workspace::packages`].
    pub package: usize,
}

impl Workspace {
    /// The workspace around the current folder.
    pub fn load() -> Result<Workspace> {
        let text = tool::output(
            tool::CARGO
                .command()
                .args(["metadata", "--format-version=1"]),
        )?;
        let metadata = Json::parse(&text)?;
        let packages = metadata["packages"].items().iter();
        Ok(Workspace {
            root: string(&metadata, "workspace_root")?.into(),
            target_folder: string(&metadata, "target_directory")?.into(),
            packages: packages
                .map(|package| Package::read(package, &metadata))
                .collect::<Result<_>>()?,
        })
    }

    /// The members that have a `[package.metadata.judge]` table.
    pub fn problems(&self) -> impl Iterator<Item = &Package> {
        self.packages
            .iter()
            .filter(|package| package.judge_table != Json::Null)
    }

    /// Where the tool keeps what it makes along the way.
    pub fn work_folder(&self) -> PathBuf {
        self.target_folder.join("judge")
    }

    pub fn scratch(&self) -> Result<Scratch> {
        Scratch::sweep(&self.work_folder());
        Scratch::new(&self.work_folder())
    }

    /// A file's name for a message, as Cargo gives it.
    pub fn name_of(&self, file: &Path) -> String {
        file.strip_prefix(&self.root)
            .unwrap_or(file)
            .display()
            .to_string()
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
            .filter(move |target| target.kinds.iter().any(|other| other == kind))
    }

    fn read(package: &Json, metadata: &Json) -> Result<Package> {
        let id = &package["id"];
        let node = metadata["resolve"]["nodes"]
            .items()
            .iter()
            .find(|node| node["id"] == *id);
        let node = node.unwrap_or(&Json::Null);

        let mut dependencies = Vec::new();
        for edge in node["deps"].items() {
            let is_normal = edge["dep_kinds"]
                .items()
                .iter()
                .any(|kind| kind["kind"] == Json::Null);
            let package = metadata["packages"]
                .items()
                .iter()
                .position(|other| other["id"] == edge["pkg"]);
            if let (true, Some(package)) = (is_normal, package) {
                dependencies.push(Dependency {
                    name: string(edge, "name")?,
                    package,
                });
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
        Ok(Package {
            name: string(package, "name")?,
            version: string(package, "version")?,
            manifest: string(package, "manifest_path")?.into(),
            is_from_registry: package["source"]
                .as_str()
                .is_some_and(|source| !source.starts_with("git+")),
            targets: targets.collect::<Result<_>>()?,

            dependencies,
            judge_table: match metadata["workspace_members"].items().contains(id) {
                true => package["metadata"]["judge"].clone(),
                false => Json::Null,
            },
        })
    }
}

impl Target {
    /// What source code calls it.
    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}

fn string(object: &Json, key: &str) -> Result<String> {
    let value = object[key].as_str().map(str::to_owned);
    value.ok_or_else(|| error!("the output of `cargo metadata` has no `{key}`"))
}
