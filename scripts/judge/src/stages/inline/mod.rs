//! Joins a problem's crate and its libraries into one readable Rust file.
//!
//! The solution keeps the crate root, and each library becomes a module of `crate::bundled`. All
//! edits are made on tokens, so no literal ever changes.

mod cfg;
mod modules;
mod paths;

use crate::base::error::{bail, error, Result};
use crate::base::tokens::{self, Token};
use crate::project::problem::Problem;
use crate::project::workspace::{Package, Target, Workspace};

/// The edition in which judges compile Rust, and so that of every bundle.
pub const EDITION: &str = "2021";
/// The module that holds the libraries.
const LIBRARIES: &str = "bundled";

/// One crate's place in the bundle.
struct Unit<'a> {
    package: &'a Package,
    target: &'a Target,
    /// Its module in [`LIBRARIES`], or `None` for the solution.
    module: Option<String>,
    /// The name under which it knows each of its libraries, and that library's module.
    libraries: Vec<(String, String)>,
}

/// The problem as one source file.
pub fn inline(problem: &Problem) -> Result<String> {
    let mut units = Vec::new();
    let mut solution = Unit::new(
        problem.workspace,
        problem.package,
        problem.binary,
        &mut units,
    )?;
    if let Some(own) = library_target(problem.package) {
        let module = add_library(problem.workspace, problem.package, &mut units)?;
        solution
            .libraries
            .push((own.name.replace('-', "_"), module));
    }

    let mut text = tokens::print(&modules::load_crate(&solution)?)
        .trim()
        .to_owned()
        + "\n";
    if !units.is_empty() {
        text += "\n// A solution uses only part of each library.\n";
        text += &format!("#[allow(dead_code, unused_imports, unused_macros)]\nmod {LIBRARIES} {{");
        for unit in &units {
            let mut body = modules::load_crate(unit)?;
            modules::make_block(&mut body, "");
            modules::compact(&mut body);
            text += &format!(
                "\npub mod {} {{{}\n",
                unit.module.as_deref().unwrap_or_default(),
                tokens::print(&body)
            );
        }
        text += "}\n";
    }
    Ok(text)
}

impl<'a> Unit<'a> {
    /// Also adds the package's libraries to `units`.
    fn new(
        workspace: &'a Workspace,
        package: &'a Package,
        target: &'a Target,
        units: &mut Vec<Unit<'a>>,
    ) -> Result<Unit<'a>> {
        if package.targets_of("custom-build").next().is_some() {
            bail!("cannot inline `{}`: it has a build script", package.name);
        }
        if target.edition.as_str() < EDITION {
            bail!(
                "cannot inline `{}`: its edition is {}, and a bundle's is {EDITION}",
                package.name,
                target.edition
            );
        }
        let mut libraries = Vec::new();
        for dependency in &package.dependencies {
            let module = add_library(workspace, &workspace.packages[dependency.package], units)?;
            libraries.push((dependency.name.clone(), module));
        }
        Ok(Unit {
            package,
            target,
            module: None,
            libraries,
        })
    }

    /// Edits one of this crate's files for its place in the bundle.
    fn adapt(&self, tokens: &mut Vec<Token>) -> Result {
        cfg::resolve(tokens, &self.package.features);
        paths::reroute(tokens, self)
    }
}

/// Adds a library to `units` unless it is there, and gives its module's name.
fn add_library<'a>(
    workspace: &'a Workspace,
    package: &'a Package,
    units: &mut Vec<Unit<'a>>,
) -> Result<String> {
    let known = units
        .iter()
        .find(|unit| std::ptr::eq(unit.package, package));
    if let Some(module) = known.and_then(|unit| unit.module.clone()) {
        return Ok(module);
    }
    if package.is_from_registry {
        bail!("cannot inline `{}`: it comes from a registry", package.name);
    }
    let target = library_target(package);
    let target = target.ok_or(error!(
        "cannot inline `{}`: it is a procedural macro",
        package.name
    ))?;
    let mut unit = Unit::new(workspace, package, target, units)?;
    let mut module = target.name.replace('-', "_");
    while units
        .iter()
        .any(|other| other.module.as_ref() == Some(&module))
    {
        module.push('_');
    }
    unit.module = Some(module.clone());
    units.push(unit);
    Ok(module)
}

fn library_target(package: &Package) -> Option<&Target> {
    package
        .targets_of("lib")
        .chain(package.targets_of("rlib"))
        .next()
}

/// What is between the brackets of an outer attribute, if `tokens` starts with one.
fn leading_attribute(tokens: &[Token]) -> Option<&[Token]> {
    match tokens {
        [hash, group, ..] if hash.is("#") && group.is("[") => Some(&group.inner),
        _ => None,
    }
}
