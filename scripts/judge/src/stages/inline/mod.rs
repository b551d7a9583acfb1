//! Joins a problem's crate and its libraries into one readable Rust file.
//!
//! The solution keeps the crate root, and each library becomes a module of `crate::bundled`. All
//! edits are made on tokens, so no literal ever changes.

mod attributes;
mod cfg;
mod constants;
mod editions;
mod files;
mod layout;
mod macros;
mod paths;
mod scope;
mod syntax;
mod units;

use std::collections::HashMap;

use crate::base::error::Result;
use crate::base::listing::Listing;
use crate::base::tokens::{self, Kind, Token};
use crate::project::edition::Edition;
use crate::project::problem::Problem;
use scope::Scope;
use syntax::Attribute;
use units::{Unit, SCOPES};

/// The problem as one source file, in its own edition.
pub fn inline(problem: &Problem) -> Result<Listing> {
    let (units, edition) = (units::list(problem)?, problem.binary.edition);
    let mut crates: Vec<Vec<Token>> = units.iter().map(files::load_crate).collect::<Result<_>>()?;
    let mut holder = "bundled".to_owned();
    while crates
        .last()
        .is_some_and(|solution| has_word(solution, &holder))
    {
        holder.push('_');
    }
    let scopes = connect(&units, &mut crates, &format!("crate::{holder}"), edition);

    let mut solution = crates.pop().unwrap_or_default();
    if !crates.is_empty() {
        let place = place_for_libraries(&solution, &crates);
        let libraries = libraries_module(&holder, units.iter().zip(crates), &scopes, edition);
        solution[place].space.insert(0, '\n');
        solution.splice(place..place, libraries);
    }
    // The same file must come of one that was saved with no final newline.
    solution[0].space = solution[0].space.trim_start().to_owned();
    solution
        .last_mut()
        .into_iter()
        .for_each(|end| end.space = format!("{}\n", end.space.trim_end()));
    let mut listing = Listing::default();
    tokens::print_to(&mut listing, &solution);
    Ok(listing)
}

/// Source of edition 2021 or before, for a bundle in `edition`.
pub fn upgrade(source: &str, edition: Edition) -> Result<String> {
    let mut tokens = tokens::parse(source, None)?;
    if edition >= Edition::Rust2024 {
        editions::upgrade_to_2024(&mut tokens);
    }
    Ok(tokens::print(&tokens))
}

/// Edits the crates so that they find each other under `libraries`. Gives the source of [`SCOPES`].
fn connect(units: &[Unit], crates: &mut [Vec<Token>], libraries: &str, edition: Edition) -> String {
    let (mut exports, mut scopes) = (HashMap::new(), String::new());
    for (unit, tokens) in units.iter().zip(crates) {
        let module = format!("{libraries}::{}", unit.module);
        let scope = Scope::new(unit, tokens, libraries, &exports, edition);
        if edition >= Edition::Rust2024 && unit.target.edition < edition {
            editions::upgrade_to_2024(tokens);
        }
        if unit.is_library() {
            paths::reroute(tokens, &module);
        }
        scope.open_in(tokens);
        if unit.is_library() {
            exports.insert(unit.module.as_str(), macros::export(tokens, &module));
        }
        if exports.values().any(|macros| !macros.is_empty()) {
            paths::narrow_reexports(tokens);
        }
        scopes.extend(scope.source());
    }
    format!("pub mod {SCOPES} {{{scopes}\n}}")
}

fn libraries_module<'a>(
    name: &str,
    libraries: impl Iterator<Item = (&'a Unit<'a>, Vec<Token>)>,
    scopes: &str,
    edition: Edition,
) -> Vec<Token> {
    // That lint is an error from edition 2024 on.
    let lints = if edition >= Edition::Rust2024 {
        "warnings, static_mut_refs"
    } else {
        "warnings"
    };
    let opening = format!("// The solution's libraries, of which it uses only a part.\n#[allow({lints})]\nmod {name} {{");
    let mut module = vec![
        Token::made_up("\n\n", opening),
        Token::made_up("\n", scopes),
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
fn place_for_libraries(solution: &[Token], libraries: &[Vec<Token>]) -> usize {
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
    let mut place = 0;
    while let Some(attribute) =
        Attribute::leading(&solution[place..]).filter(|attribute| attribute.is_inner)
    {
        place += attribute.length();
    }
    place
}

fn has_word(tokens: &[Token], word: &str) -> bool {
    tokens
        .iter()
        .any(|token| token.kind == Kind::Word && token.is(word) || has_word(&token.inner, word))
}
