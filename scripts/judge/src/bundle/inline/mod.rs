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
mod crate_info;
mod docs;
pub mod edit;
mod editions;
mod extern_prelude;
mod files;
mod joined;
pub mod layout;
mod loading;
mod macros;
mod migrations;
mod minify;
mod names;
mod notices;
mod paths;
pub mod syntax;
pub mod tokens;
mod units;

use std::collections::HashMap;

use crate::base::Result;
use crate::project::{Edition, Package, Problem, COMMON_IO};
pub use crate_info::{CrateInfo, Stdlib};
use extern_prelude::{ExternPrelude, Linkage};
pub use joined::JoinedCrate;
use names::Names;
use tokens::Token;
use units::Unit;

/// Joins all the code of the libraries that the solution names, except for the `provided` packages.
pub fn inline(problem: &Problem, provided: &[&Package]) -> Result<JoinedCrate> {
    let mut units = units::list(problem, provided)?;
    let mut names = Names::default();
    let mut crates = loading::load_named(problem, &mut units, &mut names)?;
    let edition = choose_edition(problem, &units);
    migrate(problem, &mut units, &mut crates, edition)?;
    callers::resolve_macros(&units, &mut crates)?;
    attributes::merge_recursion_limits(&mut crates);
    names.assign_modules(&mut units);
    let infos = crate_info::describe(&units, &mut crates);
    let preludes = names.fresh("seen_by");
    let linkage = Linkage {
        units: &units,
        names: &names,
        preludes: &preludes,
        macros: HashMap::new(),
        has_computed_reexports: crates
            .iter()
            .any(|tokens| extern_prelude::has_computed_reexport(tokens)),
    };
    let mut glue = connect(linkage, &mut crates, edition);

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
    let mut joined = JoinedCrate::new(solution, libraries, edition, infos);
    let has_static_mut = syntax::has_words(&joined.solution, &["static", "mut"]);
    if has_static_mut && problem.binary.edition < edition && edition >= Edition::Rust2024 {
        joined.allow("static_mut_refs");
    }
    Ok(joined)
}

/// The latest edition of any crate, unless a judge requires a later one. Code can be raised to a later
/// edition, but nothing shows how to lower it.
fn choose_edition(problem: &Problem, units: &[Unit]) -> Edition {
    let libraries = units
        .iter()
        .filter(|unit| unit.is_library() && !unit.is_procedural_macro());
    // In edition 2015 an import starts at the crate's root, so a library's imports would all be wrong.
    // common-io is written to mean the same in every later one, since AOJ takes only 2018.
    let editions = libraries.map(|unit| match unit.package.name.as_str() {
        COMMON_IO => Edition::Rust2018,
        _ => unit.target.edition.max(Edition::Rust2018),
    });
    editions.fold(problem.oldest_edition(), Edition::max)
}

/// Reads each crate that is older than `edition` again, with rustc's fixes.
fn migrate(
    problem: &Problem,
    units: &mut [Unit],
    crates: &mut [Vec<Token>],
    edition: Edition,
) -> Result {
    if units.iter().any(|unit| unit.is_older_than(edition)) {
        migrations::plan(problem, units, edition)?;
    }
    for (unit, tokens) in units.iter().zip(crates) {
        if unit.migration.has_fixes() {
            *tokens = loading::load(unit)?;
        }
    }
    Ok(())
}

/// Resolves `cfg` and drops needless attributes in what a library's macro has written, as in the library's files.
pub fn resolve_attributes(tokens: &mut Vec<Token>) {
    // A macro's rules have no feature left in them.
    cfg::resolve(tokens, &[]);
    attributes::adapt(tokens, true);
}

/// Adapts source of edition 2021 to a bundle in `edition`.
pub fn upgrade(source: &str, edition: Edition) -> Result<String> {
    let mut tokens = tokens::parse(source, None)?;
    editions::upgrade(&mut tokens, Edition::Rust2021, edition);
    Ok(tokens::print(&tokens))
}

/// Edits the crates so that they find each other. Returns the source of their preludes' modules.
fn connect(mut linkage: Linkage, crates: &mut [Vec<Token>], edition: Edition) -> String {
    let mut preludes = String::new();
    let libraries = &crates[..crates.len() - 1];
    let shares_macros = libraries
        .iter()
        .any(|library| syntax::has_word(library, "macro_export"));
    for (unit, tokens) in linkage.units.iter().zip(crates) {
        let module = format!("crate::{}", unit.module);
        let mut prelude = ExternPrelude::new(unit, tokens, &linkage);
        if shares_macros {
            prelude.add_own_names();
        }
        editions::upgrade(tokens, unit.target.edition, edition);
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
    let lints = if edition >= Edition::Rust2024 {
        "warnings, static_mut_refs"
    } else {
        "warnings"
    };
    docs::keep_in_macro_input(&mut body);
    layout::make_block(&mut body, "", "");
    layout::drop_comments(&mut body);
    let header = format!("{heading}#[allow({lints})]\npub mod {name}");
    let mut module = tokens::generated("\n\n", &header);
    module.push(Token::group(" ", "{", body));
    module
}
