//! Which packages and features go into one problem. `cargo metadata` gives the whole workspace's, in
//! which another problem or a test may turn on more.

use crate::base::{bail, Result};
use crate::process::tool::{self, CARGO};
use crate::project::{Package, Problem, TARGET};

pub struct Features {
    /// A line for each package: its features, a space, its name, and ` v` with its version.
    tree: String,
}

impl Features {
    pub fn resolve(problem: &Package) -> Result<Features> {
        let flags = ["--edges=normal", "--format={f} {p} ", "--target", TARGET];
        tree(problem, &flags).map(|tree| Features { tree })
    }

    /// The features that are on in `package`, or `None` if the problem is built without it.
    pub fn of(&self, package: &Package) -> Option<Vec<String>> {
        let start = format!("{} v{} ", package.name, package.version);
        let mut lines = self.tree.lines().filter_map(|line| line.split_once(' '));
        let (features, _) = lines.find(|(_, package)| package.starts_with(&start))?;
        Some(features.split_terminator(',').map(str::to_owned).collect())
    }
}

/// Fails if a dev-dependency turns on a feature for the solution too. Cargo's first resolver has it do
/// so in every build, and no flag chooses another.
pub fn refuse_leaks(problem: &Problem) -> Result {
    let (package, workspace) = (problem.package, problem.workspace);
    let mut libraries = workspace.dependencies_of(package);
    libraries.retain(|library| library.has_features_on);
    if libraries.is_empty() || !package.declared.iter().any(|it| it.is_dev) {
        return Ok(());
    }
    let features = Features::resolve(package)?;
    let (mut inverted, mut suspects) = (Vec::new(), Vec::new());
    for library in libraries {
        let Some(on) = features.of(library) else {
            continue;
        };
        inverted.push(format!("--invert={}@{}", library.name, library.version));
        suspects.extend(
            on.iter()
                .map(|it| format!("{} feature \"{it}\"", library.name)),
        );
    }
    // An inverted tree shows a feature only if one of its kinds of edges asks for it.
    for (edges, is_shown) in [("normal,build", false), ("normal,build,dev", true)] {
        if suspects.is_empty() {
            break;
        }
        let edges = format!("--edges=features,{edges}");
        let flags = inverted.iter().chain([&edges]).map(String::as_str);
        let tree = tree(package, &Vec::from_iter(flags.chain(["--target=all"])))?;
        suspects.retain(|it| tree.lines().any(|line| line.starts_with(it)) == is_shown);
    }
    match suspects.first() {
        None => Ok(()),
        Some(feature) => bail!(
            "a dev-dependency of {} turns on {feature} for the solution too, because the \
             workspace uses Cargo's first resolver. Add resolver = \"2\" under [workspace] in {}",
            package.name,
            workspace.manifest().display()
        ),
    }
}

fn tree(problem: &Package, flags: &[&str]) -> Result<String> {
    let mut cargo = CARGO.command();
    cargo.args(["tree", "--prefix=none", "--color=never"]);
    cargo.arg("--manifest-path").arg(&problem.manifest);
    cargo.arg(format!("--package={}@{}", problem.name, problem.version));
    tool::output(cargo.args(flags))
}
