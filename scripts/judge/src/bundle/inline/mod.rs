//! Joins a problem's crate and its libraries into one readable Rust file.
//!
//! The solution keeps the crate root, and each library becomes a module of `crate::bundled`. All
//! edits are made on tokens, so no literal ever changes.

mod attributes;
mod callers;
mod cfg;
mod conditions;
mod constants;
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
    /// Whether its `main` is C's, under `#![no_main]`.
    pub has_c_main: bool,
    /// The libraries that were written for another edition.
    pub other_editions: Vec<(String, Edition)>,
}

pub fn inline(problem: &Problem) -> Result<InlinedSource> {
    let (units, edition) = (units::list(problem)?, problem.binary.edition);
    let mut crates: Vec<Vec<Token>> = units.iter().map(files::load_crate).collect::<Result<_>>()?;
    callers::settle_features(&units, &mut crates)?;
    attributes::merge_recursion_limits(&mut crates);
    let mut holder = "bundled".to_owned();
    while crates
        .last()
        .is_some_and(|solution| syntax::has_word(solution, &holder))
    {
        holder.push('_');
    }
    let preludes = connect(&units, &mut crates, &format!("crate::{holder}"), edition);

    let mut solution = crates.pop().unwrap_or_default();
    if !crates.is_empty() {
        let index = index_for_libraries(&solution, &crates);
        let libraries = libraries_module(&holder, units.iter().zip(crates), &preludes, edition);
        solution[index].space.insert(0, '\n');
        solution.splice(index..index, libraries);
    }
    // The same file must come of one that was saved with no final newline.
    solution[0].space = solution[0].space.trim_start().to_owned();
    if let Some(end) = solution.last_mut() {
        end.space = format!("{}\n", end.space.trim_end());
    }
    let mut listing = Listing::default();
    tokens::print_to(&mut listing, &solution);
    let editions = units
        .iter()
        .map(|unit| (unit.package.name.clone(), unit.target.edition));
    let has_c_main =
        syntax::inner_attributes(&solution).any(|(_, attribute)| attribute.is("no_main"));
    Ok(InlinedSource {
        listing,
        has_c_main,
        other_editions: editions.filter(|(_, other)| *other != edition).collect(),
    })
}

/// Source of edition 2021 or before, for a bundle in `edition`.
pub fn upgrade(source: &str, edition: Edition) -> Result<String> {
    let mut tokens = tokens::parse(source, None)?;
    if edition >= Edition::Rust2024 {
        editions::upgrade_to_2024(&mut tokens);
    }
    Ok(tokens::print(&tokens))
}

/// Edits the crates so that they find each other under `libraries`. Gives the source of [`PRELUDES`].
fn connect(units: &[Unit], crates: &mut [Vec<Token>], libraries: &str, edition: Edition) -> String {
    let (mut exports, mut preludes) = (HashMap::new(), String::new());
    let libraries_only = &crates[..crates.len() - 1];
    let shares_macros = libraries_only
        .iter()
        .any(|library| syntax::has_word(library, "macro_export"));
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
        prelude.open_in(tokens);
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
    // That lint is an error from edition 2024 on.
    let lints = if edition >= Edition::Rust2024 {
        "warnings, static_mut_refs"
    } else {
        "warnings"
    };
    let opening = format!(
        "// The solution's libraries, of which it uses only a part.\n\
         #[allow({lints})]\nmod {name} {{"
    );
    let mut module = vec![
        Token::made_up("\n\n", opening),
        Token::made_up("\n", preludes),
    ];
    for (unit, mut inner) in libraries {
        layout::make_block(&mut inner, "");
        layout::compact(&mut inner);
        module.push(Token {
            inner,
            ..Token::made_up("\n", format!("pub mod {} {{", unit.module))
        });
    }
    module.push(Token::made_up("\n", "}"));
    module
}

/// The end, so that the file opens with the solution. But a macro holds for all the text after it, so
/// if the solution defines one that a library calls, such as `println`, the libraries come first.
fn index_for_libraries(solution: &[Token], libraries: &[Vec<Token>]) -> usize {
    let is_called = |name: &Token| {
        libraries.iter().any(|library| {
            syntax::any_group(library, &|before| syntax::is_call_of(&name.text, before))
        })
    };
    if !syntax::any_group(solution, &|before| {
        syntax::macro_name(before).is_some_and(is_called)
    }) {
        return solution.len() - 1;
    }
    3 * syntax::inner_attributes(solution).count()
}
