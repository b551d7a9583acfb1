//! Which packages and features go into one problem. `cargo metadata` gives the whole workspace's, in
//! which another problem or a test may turn on more.

use std::fs;

use crate::base::{bail, At, Result};
use crate::process::tool::{self, CARGO};
use crate::project::{Edition, Package, Problem, Workspace, TARGET};

pub struct Features {
    /// A line for each package: its features, a space, its name, and ` v` with its version.
    tree: String,
}

impl Features {
    pub fn resolve(problem: &Package) -> Result<Features> {
        let mut cargo = CARGO.command();
        cargo.args([
            "tree",
            "--prefix=none",
            "--color=never",
            "--edges=normal",
            "--format={f} {p} ",
        ]);
        cargo
            .args(["--target", TARGET, "--manifest-path"])
            .arg(&problem.manifest);
        cargo.arg(format!("--package={}@{}", problem.name, problem.version));
        tool::output(&mut cargo).map(|tree| Features { tree })
    }

    /// The features that are on in `package`, or `None` if the problem is built without it.
    pub fn of(&self, package: &Package) -> Option<Vec<String>> {
        let start = format!("{} v{} ", package.name, package.version);
        let mut lines = self.tree.lines().filter_map(|line| line.split_once(' '));
        let (features, _) = lines.find(|(_, package)| package.starts_with(&start))?;
        Some(features.split_terminator(',').map(str::to_owned).collect())
    }
}

/// Fails if a dev-dependency could turn on a feature for the solution too, as it does under Cargo's
/// first resolver. No flag chooses another resolver.
pub fn refuse_leaks(problem: &Problem) -> Result {
    let (package, workspace) = (problem.package, problem.workspace);
    let is_for_helpers = |other: &&Package| {
        package
            .declared
            .iter()
            .any(|declared| declared.is_dev() && declared.package == other.name)
    };
    let of_helpers: Vec<&str> = workspace
        .packages
        .iter()
        .filter(is_for_helpers)
        .flat_map(|other| workspace.with_all_dependencies(other))
        .map(|library| library.id.as_str())
        .collect();
    let is_shared =
        |library: &&Package| library.has_features_on && of_helpers.contains(&library.id.as_str());
    match workspace
        .dependencies_of(package)
        .into_iter()
        .find(is_shared)
    {
        Some(library) if has_first_resolver(workspace)? => bail!(
            "a dev-dependency of {} may turn on a feature of {} for the solution too, because the \
             workspace uses Cargo's first resolver. Add resolver = \"2\" under [workspace] in {}",
            package.name,
            library.name,
            workspace.manifest.display()
        ),
        _ => Ok(()),
    }
}

/// `cargo metadata` does not name the resolver, so this reads the manifest. Without the key `resolver`,
/// the edition of the root's package decides.
fn has_first_resolver(workspace: &Workspace) -> Result<bool> {
    let manifest = &workspace.manifest;
    let text = fs::read_to_string(manifest)
        .at(manifest)?
        .replace([' ', '\t', '"', '\''], "");
    let value = text
        .lines()
        .find_map(|line| line.split('#').next()?.split_once("resolver="));
    let root = workspace
        .packages
        .iter()
        .find(|package| package.manifest == *manifest);
    let is_modern = root.is_some_and(|root| {
        root.targets
            .iter()
            .any(|target| target.edition >= Edition::Rust2021)
    });
    Ok(value.map_or(!is_modern, |(_, version)| version.starts_with('1')))
}
