//! Reads the output of `cargo metadata`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{DeclaredDependency, Dependency, Origin, Package, Target, Workspace};
use crate::base::{error, Json, Result};
use crate::process::tool::{self, CARGO};
use crate::project::{Edition, RustVersion};

pub fn ask_cargo(manifest: &Path, flags: &[&str]) -> Result<String> {
    let mut cargo = CARGO.command();
    cargo.args(["metadata", "--format-version=1"]).args(flags);
    tool::output(cargo.arg("--manifest-path").arg(manifest))
}

pub fn read(metadata: &str) -> Result<Workspace> {
    let metadata = &Json::parse(metadata)?;
    let packages = metadata["packages"].items();
    let nodes = metadata["resolve"]["nodes"].items().iter();
    let graph = Graph {
        indices: packages.iter().map(id_of).zip(0..).collect(),
        nodes: nodes.map(|node| (id_of(node), node)).collect(),
        members: metadata["workspace_members"].strings().collect(),
    };
    let packages = packages.iter().map(|package| graph.package(package));
    let target_folder = string(metadata, "target_directory")?;
    // Before version 1.91, Cargo builds in the target folder.
    let build_folder = string(metadata, "build_directory").unwrap_or(target_folder.clone());
    let root = PathBuf::from(string(metadata, "workspace_root")?);
    Ok(Workspace {
        manifest: root.join("Cargo.toml"),
        root,
        is_resolved: metadata["resolve"] != Json::Null,
        target_folder: target_folder.into(),
        build_folder: build_folder.into(),
        packages: packages.collect::<Result<_>>()?,
        judge_table: metadata["metadata"]["judge"].clone(),
    })
}

/// An entry about a package is its ID, or an object that has it.
fn id_of(entry: &Json) -> &str {
    entry.as_str().or(entry["id"].as_str()).unwrap_or_default()
}

/// What the metadata says of each package, by its ID.
struct Graph<'a> {
    indices: HashMap<&'a str, usize>,
    nodes: HashMap<&'a str, &'a Json>,
    members: HashSet<&'a str>,
}

impl Graph<'_> {
    fn package(&self, package: &Json) -> Result<Package> {
        let node = self.nodes.get(id_of(package)).unwrap_or(&&Json::Null);
        let (mut dependencies, mut all_dependencies) = (Vec::new(), Vec::new());
        for edge in node["deps"].items() {
            let Some(&package) = self.indices.get(id_of(&edge["pkg"])) else {
                continue;
            };
            all_dependencies.push(package);
            let mut kinds = edge["dep_kinds"].items().iter();
            if kinds.any(|kind| kind["kind"] == Json::Null) {
                let name = string(edge, "name")?;
                dependencies.push(Dependency { name, package });
            }
        }
        let targets = package["targets"].items().iter().map(target);
        let declared = package["dependencies"].items().iter().map(declared);
        let manifest = PathBuf::from(string(package, "manifest_path")?);
        let is_member = self.members.contains(id_of(package));
        Ok(Package {
            id: string(package, "id")?,
            name: string(package, "name")?,
            version: string(package, "version")?,
            description: string(package, "description").ok(),
            homepage: string(package, "homepage").ok(),
            folder: manifest.parent().unwrap_or(&manifest).into(),
            manifest,
            license: string(package, "license").ok(),
            rust_version: package["rust_version"].as_str().and_then(RustVersion::find),
            is_member,
            features: package["features"].clone(),
            is_downloaded: package["source"] != Json::Null,
            has_features_on: !node["features"].items().is_empty(),
            targets: targets.collect::<Result<_>>()?,
            declared: declared.collect::<Result<_>>()?,
            dependencies,
            all_dependencies,
            judge_table: if is_member {
                package["metadata"]["judge"].clone()
            } else {
                Json::Null
            },
        })
    }
}

fn target(target: &Json) -> Result<Target> {
    Ok(Target {
        name: string(target, "name")?,
        kinds: target["kind"].strings().map(str::to_owned).collect(),
        source: string(target, "src_path")?.into(),
        edition: Edition::named(&string(target, "edition")?)?,
    })
}

fn declared(dependency: &Json) -> Result<DeclaredDependency> {
    Ok(DeclaredDependency {
        package: string(dependency, "name")?,
        origin: Origin::of(dependency),
        json: dependency.clone(),
    })
}

fn string(object: &Json, key: &str) -> Result<String> {
    let value = object[key].as_str().map(str::to_owned);
    value.ok_or_else(|| error!("the output of `cargo metadata` has no `{key}`"))
}
