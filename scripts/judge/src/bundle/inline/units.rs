//! Lists the crates that could go into a bundle, as Cargo builds them for this problem.

use super::build_scripts::ScriptOutput;
use super::migrations::Migration;
use crate::base::{bail, Result};
use crate::project::cargo::features::{self, Features};
use crate::project::{Edition, Package, Problem, Target, Workspace};

/// The name that the solution has in place of a library's module.
const SOLUTION: &str = "solution";

pub struct Unit<'a> {
    pub workspace: &'a Workspace,
    pub package: &'a Package,
    pub target: &'a Target,
    /// The `cfg` options that Cargo sets: the features, and those of the build script.
    pub options: Vec<String>,
    pub script: ScriptOutput,
    pub migration: Migration,
    /// The name of the crate's module at the bundle's root. The solution's is only for its prelude.
    pub module: String,
    /// The name under which the crate knows each of its libraries, and that library's target.
    pub libraries: Vec<(String, &'a Target)>,
}

impl Unit<'_> {
    pub fn is_library(&self) -> bool {
        !self.has_kind("bin")
    }

    pub fn is_procedural_macro(&self) -> bool {
        self.has_kind("proc-macro")
    }

    /// A procedural macro's own code is not in the bundle, so its edition does not matter.
    pub fn is_older_than(&self, edition: Edition) -> bool {
        self.target.edition < edition && !self.is_procedural_macro()
    }

    pub fn builds(&self, target: &Target) -> bool {
        std::ptr::eq(self.target, target)
    }

    fn has_kind(&self, kind: &str) -> bool {
        self.target.kinds.iter().any(|own| own == kind)
    }
}

/// Each library comes before the crates that use it, and the solution comes last. The packages in
/// `provided` are left out.
pub fn list<'a>(problem: &Problem<'a>, provided: &[&Package]) -> Result<Vec<Unit<'a>>> {
    features::refuse_leaks(problem)?;
    let mut list = UnitList {
        workspace: problem.workspace,
        features: Features::resolve(problem.package)?,
        provided,
        units: Vec::new(),
    };
    let mut solution = list.unit(problem.package, problem.binary)?;
    solution.module = SOLUTION.to_owned();
    if let Some(own) = problem.package.library() {
        list.add_library(problem.package, own)?;
        solution.libraries.push((own.crate_name(), own));
    }
    list.units.push(solution);
    Ok(list.units)
}

struct UnitList<'a, 'b> {
    workspace: &'a Workspace,
    features: Features,
    provided: &'b [&'b Package],
    units: Vec<Unit<'a>>,
}

impl<'a> UnitList<'a, '_> {
    /// Makes the unit of a target, after adding the libraries that it depends on.
    fn unit(&mut self, package: &'a Package, target: &'a Target) -> Result<Unit<'a>> {
        let features = self.features.of(package).unwrap_or_default();
        let mut unit = Unit {
            workspace: self.workspace,
            package,
            target,
            options: features
                .iter()
                .map(|name| format!("feature=\"{name}\""))
                .collect(),
            script: ScriptOutput::default(),
            migration: Migration::default(),
            module: target.crate_name(),
            libraries: Vec::new(),
        };
        if unit.is_procedural_macro() {
            return Ok(unit);
        }
        for dependency in &package.dependencies {
            let (name, library) = (
                &dependency.name,
                &self.workspace.packages[dependency.package],
            );
            let target = library.library_or_macro();
            if self
                .provided
                .iter()
                .any(|provided| provided.id == library.id)
            {
                let real = library.crate_name();
                if *name != real {
                    bail!("`{}` renames `{real}` to `{name}`, but the site provides it only as `{real}`", package.name);
                }
            } else if let (Some(target), Some(_)) = (target, self.features.of(library)) {
                self.add_library(library, target)?;
                unit.libraries.push((name.clone(), target));
            }
        }
        Ok(unit)
    }

    fn add_library(&mut self, package: &'a Package, target: &'a Target) -> Result {
        if !self.units.iter().any(|known| known.builds(target)) {
            let unit = self.unit(package, target)?;
            self.units.push(unit);
        }
        Ok(())
    }
}
