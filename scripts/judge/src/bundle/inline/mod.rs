//! Joins a problem's crate and its libraries into one readable Rust file.
//!
//! The solution keeps the crate root, and each library becomes a module of `crate::bundled`. All
//! edits are made on tokens, so no literal ever changes.

mod attributes;
mod callers;
mod cfg;
mod conditions;
mod constants;
pub mod edit;
mod editions;
mod extern_prelude;
mod features;
mod files;
mod layout;
mod macros;
mod paths;
pub mod syntax;
pub mod tokens;
mod units;

use std::collections::HashMap;

use super::listing::Listing;
use crate::base::Result;
use crate::project::{Edition, Problem};
use extern_prelude::ExternPrelude;
use tokens::Token;
use units::{Unit, PRELUDES};

/// A problem as one source file, in its own edition.
pub struct InlinedSource {
    pub listing: Listing,
    /// Whether the solution has `#![no_main]`, and a `main` that C's runtime calls.
    pub has_c_main: bool,
    /// The libraries that were written for another edition.
    pub other_editions: Vec<(String, Edition)>,
}

pub fn inline(problem: &Problem) -> Result<InlinedSource> {
    let (units, edition) = (units::list(problem)?, problem.binary.edition);
    let mut crates: Vec<Vec<Token>> = units.iter().map(files::load_crate).collect::<Result<_>>()?;
    callers::settle_features(&units, &mut crates)?;
    attributes::merge_recursion_limits(&mut crates);
    let mut parent_module = "bundled".to_owned();
    let solution = &crates[crates.len() - 1];
    while syntax::has_word(solution, &parent_module) {
        parent_module.push('_');
    }
    let preludes = connect(
        &units,
        &mut crates,
        &format!("crate::{parent_module}"),
        edition,
    );

    let mut solution = crates.pop().unwrap_or_default();
    if !crates.is_empty() {
        let index = index_for_libraries(&solution, &crates);
        let libraries =
            libraries_module(&parent_module, units.iter().zip(crates), &preludes, edition);
        solution[index].space.insert(0, '\n');
        solution.splice(index..index, libraries);
    }
    // The result must not depend on whether the source was saved with a final newline.
    solution[0].space = solution[0].space.trim_start().to_owned();
    if let Some(end) = solution.last_mut() {
        end.space = format!("{}\n", end.space.trim_end());
    }
    debug_assert!(solution.iter().all(Token::is_single));
    let mut listing = Listing::default();
    tokens::print_to(&mut listing, &solution);
    let editions = units
        .iter()
        .map(|unit| (unit.package.name.clone(), unit.target.edition));
    let has_c_main = syntax::inner_attributes(&solution).any(|(_, it)| it.is("no_main"));
    Ok(InlinedSource {
        listing,
        has_c_main,
        other_editions: editions.filter(|(_, other)| *other != edition).collect(),
    })
}

/// Adapts source of edition 2021 or before to a bundle in `edition`.
pub fn upgrade(source: &str, edition: Edition) -> Result<String> {
    let mut tokens = tokens::parse(source, None)?;
    if edition >= Edition::Rust2024 {
        editions::upgrade_to_2024(&mut tokens);
    }
    Ok(tokens::print(&tokens))
}

/// Edits the crates so that they find each other under `libraries`. Returns the source of [`PRELUDES`].
fn connect(units: &[Unit], crates: &mut [Vec<Token>], libraries: &str, edition: Edition) -> String {
    let (mut exports, mut preludes) = (HashMap::new(), String::new());
    let libraries_only = &crates[..crates.len() - 1];
    let shares_macros = libraries_only
        .iter()
        .any(|it| syntax::has_word(it, "macro_export"));
    for (unit, tokens) in units.iter().zip(crates) {
        let module = format!("{libraries}::{}", unit.module);
        let mut prelude = ExternPrelude::new(unit, tokens, libraries, &exports, edition);
        if shares_macros {
            prelude.add_own_names();
        }
        if edition >= Edition::Rust2024 && unit.target.edition < edition {
            editions::upgrade_to_2024(tokens);
        }
        if unit.is_library() {
            paths::reroute(tokens, &module, false);
        }
        prelude.import_into(tokens);
        if unit.is_library() {
            exports.insert(unit.module.as_str(), macros::export(tokens, &module));
        }
        if shares_macros {
            paths::narrow_reexports(tokens);
        }
        preludes.extend(prelude.source());
    }
    format!("pub mod {PRELUDES} {{{preludes}\n}}")
}

fn libraries_module<'a>(
    name: &str,
    libraries: impl Iterator<Item = (&'a Unit<'a>, Vec<Token>)>,
    preludes: &str,
    edition: Edition,
) -> Vec<Token> {
    let mut module = tokens::generated("\n\n", preludes);
    for (unit, mut inner) in libraries {
        layout::make_block(&mut inner, "");
        layout::compact(&mut inner);
        module.extend(tokens::generated("\n", &format!("pub mod {}", unit.module)));
        module.push(Token::group(" ", "{", inner));
    }
    // From edition 2024 on, `static_mut_refs` is an error, so `warnings` does not cover it.
    let lints = match edition >= Edition::Rust2024 {
        true => "warnings, static_mut_refs",
        false => "warnings",
    };
    let comment = "// The solution's libraries, of which it uses only a part.";
    let outer = format!("{comment}\n#[allow({lints})]\nmod {name} {{\n}}");
    let all = 0..module.len();
    edit::wrap(&mut module, all, &outer);
    module
}

/// Where the libraries go: at the end, so that the file opens with the solution. But a macro holds
/// for all the text after it, so they come first if the solution defines one that they call, such
/// as `println`.
fn index_for_libraries(solution: &[Token], libraries: &[Vec<Token>]) -> usize {
    let is_called = |name: &Token| {
        let is_call = |before: &[Token]| syntax::is_call_of(&name.text, before);
        libraries.iter().any(|it| syntax::any_group(it, &is_call))
    };
    let defines_called_macro = |before: &[Token]| syntax::macro_name(before).is_some_and(is_called);
    match syntax::any_group(solution, &defines_called_macro) {
        true => 3 * syntax::inner_attributes(solution).count(),
        false => solution.len() - 1,
    }
}
