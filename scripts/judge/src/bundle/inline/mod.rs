//! Joins a problem's crate and its libraries into one crate.
//!
//! The solution keeps the crate root, and each library becomes a module of that root. All edits are
//! made on tokens, so no literal ever changes.

mod attributes;
mod build_scripts;
mod callers;
pub mod cfg;
mod condense;
pub mod conditions;
mod constants;
mod docs;
pub mod edit;
mod editions;
mod extern_prelude;
mod files;
mod joined;
pub mod layout;
mod loading;
mod macros;
mod minify;
mod names;
mod notices;
mod paths;
pub mod syntax;
pub mod tokens;
mod units;

use std::collections::HashMap;

use crate::base::{bail, Result};
use crate::project::{Edition, Package, Problem};
use extern_prelude::{ExternPrelude, Linkage};
pub use joined::{Caveat, JoinedCrate};
use names::Names;
use tokens::Token;
use units::Unit;

/// Joins all the code of the libraries that the solution names, except for the `provided` packages.
pub fn inline(problem: &Problem, provided: &[&Package]) -> Result<JoinedCrate> {
    let (mut units, edition) = (units::list(problem, provided)?, problem.binary.edition);
    let mut names = Names::default();
    let mut crates = loading::load_named(problem, &mut units, &mut names)?;
    // In edition 2015 an import starts at the crate's root, so a library's imports would all be wrong.
    if edition == Edition::Rust2015 && units.len() > 1 {
        let (name, manifest) = (problem.name(), problem.package.manifest.display());
        bail!("cannot inline libraries into `{name}`: its edition is 2015. Set `edition = \"2021\"` in {manifest}");
    }
    callers::settle_macros(&units, &mut crates)?;
    attributes::merge_recursion_limits(&mut crates);
    names.assign_modules(&mut units);
    let preludes = names.fresh("seen_by");
    let linkage = Linkage {
        units: &units,
        names: &names,
        preludes: &preludes,
        macros: HashMap::new(),
        edition,
    };
    let mut glue = connect(linkage, &mut crates);

    let solution = crates.pop().unwrap_or_default();
    let mut libraries = Vec::new();
    // The libraries that the solution uses directly come first.
    for (unit, tokens) in units.iter().zip(crates).rev() {
        let heading = notices::heading(unit.package);
        libraries.extend(library_module(&unit.module, &heading, tokens, edition));
    }
    if !glue.is_empty() {
        glue.push('\n');
        libraries.extend(library_module(
            &preludes,
            "",
            tokens::parse(&glue, None)?,
            edition,
        ));
    }
    let caveats = units.iter().flat_map(|unit| caveats_of(unit, edition));
    Ok(JoinedCrate::new(solution, libraries, caveats.collect()))
}

/// Treats the attributes that a library's macro has written like those of the library's files.
pub fn settle_attributes(tokens: &mut Vec<Token>) {
    // A macro's rules have no feature left in them.
    cfg::resolve(tokens, &[]);
    attributes::adapt(tokens, true);
}

/// Adapts source of edition 2021 or before to a bundle in `edition`.
pub fn upgrade(source: &str, edition: Edition) -> Result<String> {
    let mut tokens = tokens::parse(source, None)?;
    if edition >= Edition::Rust2024 {
        editions::upgrade_to_2024(&mut tokens);
    }
    Ok(tokens::print(&tokens))
}

/// Edits the crates so that they find each other. Returns the source of their preludes' modules.
fn connect(mut linkage: Linkage, crates: &mut [Vec<Token>]) -> String {
    let (edition, mut preludes) = (linkage.edition, String::new());
    let libraries = &crates[..crates.len() - 1];
    let shares_macros = libraries
        .iter()
        .any(|it| syntax::has_word(it, "macro_export"));
    for (unit, tokens) in linkage.units.iter().zip(crates) {
        let module = format!("crate::{}", unit.module);
        let mut prelude = ExternPrelude::new(unit, tokens, &linkage);
        if shares_macros {
            prelude.add_own_names();
        }
        if unit.target.edition == Edition::Rust2015 && edition > Edition::Rust2015 {
            editions::upgrade_from_2015(tokens);
        }
        if edition >= Edition::Rust2024 && unit.target.edition < edition {
            editions::upgrade_to_2024(tokens);
        }
        if unit.is_library() {
            paths::reroute(tokens, &module, false);
        }
        prelude.import_into(tokens, true);
        preludes.extend(prelude.source());
        if unit.is_library() {
            linkage
                .macros
                .insert(&unit.module, macros::export(tokens, &module));
        }
        if shares_macros {
            paths::narrow_reexports(tokens);
        }
    }
    preludes
}

fn library_module(name: &str, heading: &str, mut body: Vec<Token>, edition: Edition) -> Vec<Token> {
    // From edition 2024 on, `static_mut_refs` is an error, so `warnings` does not cover it.
    let lints = match edition >= Edition::Rust2024 {
        true => "warnings, static_mut_refs",
        false => "warnings",
    };
    docs::keep_in_macro_input(&mut body);
    layout::make_block(&mut body, "", "");
    layout::drop_comments(&mut body);
    let header = format!("{heading}#[allow({lints})]\npub mod {name}");
    let mut module = tokens::generated("\n\n", &header);
    module.push(Token::group(" ", "{", body));
    module
}

fn caveats_of(unit: &Unit, edition: Edition) -> Vec<Caveat> {
    let (name, mut texts) = (&unit.package.name, Vec::new());
    let way_out = "If the site provides the crate, list it in `site-crates`. If not, do without it";
    if unit.is_procedural_macro() {
        texts.push(format!("cannot inline `{name}`: it is a procedural macro. {way_out}, or write out the code that it generates"));
    } else if unit.target.edition != edition {
        let (theirs, ours) = (unit.target.edition.name(), edition.name());
        texts.push(format!(
            "`{name}` is of edition {theirs}, but the bundle is all in {ours}"
        ));
    }
    for library in &unit.script.native_libraries {
        texts.push(format!("cannot inline the native library `{library}`, which the build script of `{name}` links. {way_out}"));
    }
    let module = unit.is_library().then(|| unit.module.clone());
    Vec::from_iter(texts.into_iter().map(|text| Caveat {
        module: module.clone(),
        text,
    }))
}
