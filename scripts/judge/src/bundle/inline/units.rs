//! Lists the crates that go into a bundle, and refuses those that cannot.

use super::features::Features;
use crate::base::{bail, Result};
use crate::project::{Edition, Package, Problem, Target, Workspace};

/// The name that the solution has in place of a library's module.
pub const SOLUTION: &str = "solution";
/// The module, beside those of the libraries, that holds each crate's extern prelude.
pub const PRELUDES: &str = "seen_by";

pub struct Unit<'a> {
    pub workspace: &'a Workspace,
    pub package: &'a Package,
    pub target: &'a Target,
    pub features: Vec<String>,
    /// The crate's module among the libraries, or [`SOLUTION`].
    pub module: String,
    /// The name under which the crate knows each of its libraries, and that library's module.
    pub libraries: Vec<(String, String)>,
}

impl Unit<'_> {
    pub fn is_library(&self) -> bool {
        self.module != SOLUTION
    }
}

/// Each library comes before the crates that use it, and the solution comes last.
pub fn list<'a>(problem: &Problem<'a>) -> Result<Vec<Unit<'a>>> {
    let mut list = UnitList {
        workspace: problem.workspace,
        features: Features::resolve(problem.package)?,
        units: Vec::new(),
    };
    let mut solution = list.unit(problem.package, problem.binary)?;
    if let Some(own) = library_target(problem.package) {
        let module = list.add_library(problem.package)?;
        solution.libraries.push((own.crate_name(), module));
    }
    list.units.push(solution);

    // In edition 2015 a path starts at the crate's root, so a crate cannot be turned into a module.
    match list
        .units
        .iter()
        .find(|unit| unit.target.edition == Edition::Rust2015)
    {
        Some(unit) if list.units.len() > 1 => bail!(
            "cannot inline `{}`: its edition is 2015. Set `edition = \"2021\"` in {}",
            unit.package.name,
            unit.package.manifest.display()
        ),
        _ => Ok(list.units),
    }
}

struct UnitList<'a> {
    workspace: &'a Workspace,
    features: Features,
    units: Vec<Unit<'a>>,
}

impl<'a> UnitList<'a> {
    /// Makes the unit of a target, after adding the libraries that it depends on.
    fn unit(&mut self, package: &'a Package, target: &'a Target) -> Result<Unit<'a>> {
        if package.targets_of("custom-build").next().is_some() {
            bail!("cannot inline `{}`: it has a build script", package.name);
        }
        let mut libraries = Vec::new();
        for dependency in &package.dependencies {
            let library = &self.workspace.packages[dependency.package];
            if self.features.of(library).is_some() {
                libraries.push((dependency.name.clone(), self.add_library(library)?));
            }
        }
        Ok(Unit {
            workspace: self.workspace,
            package,
            target,
            features: self.features.of(package).unwrap_or_default(),
            module: SOLUTION.to_owned(),
            libraries,
        })
    }

    /// Adds a library unless it is there, and returns its module's name.
    fn add_library(&mut self, package: &'a Package) -> Result<String> {
        if let Some(known) = self
            .units
            .iter()
            .find(|it| std::ptr::eq(it.package, package))
        {
            return Ok(known.module.clone());
        }
        let name = &package.name;
        if package.is_from_registry {
            bail!("cannot inline `{name}`: it comes from a registry");
        }
        let Some(target) = library_target(package) else {
            bail!("cannot inline `{name}`: it is a procedural macro");
        };
        let unit = self.unit(package, target)?;
        let mut module = target.crate_name();
        // `gen` is a keyword from edition 2024 on.
        let reserved = [SOLUTION, PRELUDES, "gen"];
        while reserved.contains(&&*module) || self.units.iter().any(|it| it.module == module) {
            module.push('_');
        }
        self.units.push(Unit {
            module: module.clone(),
            ..unit
        });
        Ok(module)
    }
}

fn library_target(package: &Package) -> Option<&Target> {
    ["lib", "rlib", "dylib"]
        .into_iter()
        .find_map(|kind| package.targets_of(kind).next())
}
