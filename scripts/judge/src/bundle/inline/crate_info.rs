//! What is known of each crate in a bundle, apart from its tokens.

use std::path::PathBuf;

use super::migrations::Unmigrated;
use super::tokens::Token;
use super::units::Unit;
use super::{edit, syntax};
use crate::project::Edition;

#[derive(Clone)]
pub struct CrateInfo {
    pub package: String,
    /// A crate from a registry or from git has no manifest that the user could edit.
    pub manifest: Option<PathBuf>,
    /// The crate's module, unless it is the solution.
    pub module: Option<String>,
    pub edition: Edition,
    /// The largest part of the standard library that the crate sees under Cargo.
    pub stdlib: Stdlib,
    pub unmigrated: Vec<Unmigrated>,
    /// What cannot be inlined, which is an error only if the solution reaches it.
    obstacles: Vec<String>,
}

impl CrateInfo {
    /// Why this crate may not compile in a bundle of `edition`.
    pub fn notes(&self, edition: Edition) -> Vec<String> {
        let mut notes = self.obstacles.clone();
        if self.edition < edition {
            let (name, own, edition) = (&self.package, self.edition.name(), edition.name());
            notes.push(format!(
                "`{name}` is of edition {own}, but the bundle is all in {edition}"
            ));
        }
        notes
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stdlib {
    Core,
    Alloc,
    Std,
}

/// Describes each of the `units`, whose tokens are `crates`. Takes the `#![no_std]` off each library.
pub fn describe(units: &[Unit], crates: &mut [Vec<Token>]) -> Vec<CrateInfo> {
    let mut infos: Vec<CrateInfo> = Vec::new();
    for (unit, tokens) in units.iter().zip(crates) {
        // A crate also sees the methods of whatever its libraries load, and those come before it.
        let is_library = |other: &Unit| {
            unit.libraries
                .iter()
                .any(|(_, target)| other.builds(target))
        };
        let libraries = units
            .iter()
            .zip(&infos)
            .filter(|(other, _)| is_library(other));
        let own = if unit.is_procedural_macro() {
            Stdlib::Core
        } else if unit.is_library() {
            take_stdlib(tokens)
        } else {
            Stdlib::Std
        };
        let package = unit.package;
        infos.push(CrateInfo {
            package: package.name.clone(),
            manifest: (!package.is_downloaded).then(|| package.folder.join("Cargo.toml")),
            module: unit.is_library().then(|| unit.module.clone()),
            edition: unit.target.edition,
            stdlib: libraries
                .map(|(_, info)| info.stdlib)
                .fold(own, Stdlib::max),
            unmigrated: unit.migration.unmigrated.clone(),
            obstacles: obstacles(unit),
        });
    }
    infos
}

fn take_stdlib(root: &mut Vec<Token>) -> Stdlib {
    let Some((index, _)) =
        syntax::inner_attributes(root).find(|(_, attribute)| attribute.is("no_std"))
    else {
        return Stdlib::Std;
    };
    edit::remove(root, index..index + 3);
    let loads = |name: &str| syntax::has_words(root, &["extern", "crate", name]);
    match (loads("std"), loads("alloc")) {
        (true, _) => Stdlib::Std,
        (_, true) => Stdlib::Alloc,
        _ => Stdlib::Core,
    }
}

fn obstacles(unit: &Unit) -> Vec<String> {
    let (name, mut texts) = (&unit.package.name, Vec::new());
    let way_out = "If the site provides the crate, list it in `site-crates`. If not, do without it";
    if unit.is_procedural_macro() {
        texts.push(format!("cannot inline `{name}`: it is a procedural macro. {way_out}, or write out the code that it generates"));
    }
    for library in &unit.script.native_libraries {
        texts.push(format!("cannot inline the native library `{library}`, which the build script of `{name}` links. {way_out}"));
    }
    texts
}
