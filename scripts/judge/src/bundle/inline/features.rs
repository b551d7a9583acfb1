//! Which packages and features go into one problem. `cargo metadata` gives the whole workspace's, in
//! which another problem or a test may turn on more.

use crate::base::Result;
use crate::process::tool::{self, CARGO};
use crate::project::{Package, TARGET};

pub struct Features {
    /// A line for each package: its features, a space, its name, and ` v` with its version.
    tree: String,
}

impl Features {
    pub fn resolve(problem: &Package) -> Result<Features> {
        let mut cargo = CARGO.command();
        cargo.args(["tree", "--edges=normal", "--prefix=none", "--color=never"]);
        cargo.args(["--format={f} {p} ", "--target", TARGET, "--manifest-path"]);
        cargo.arg(&problem.manifest);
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
