//! Reads the solution, and each library that something already read names. No other is touched, so
//! it can block nothing.

use std::collections::HashMap;

use super::build_scripts::{self, ScriptOutput};
use super::names::Names;
use super::tokens::{self, Token};
use super::units::Unit;
use super::{edit, files, syntax};
use crate::base::Result;
use crate::project::Problem;

/// Leaves in `units` the crates that were read, and returns the tokens of each. Their words are added
/// to `names`.
pub fn load_named(
    problem: &Problem,
    units: &mut Vec<Unit>,
    names: &mut Names,
) -> Result<Vec<Vec<Token>>> {
    let mut crates: Vec<Option<Vec<Token>>> = vec![None; units.len()];
    let mut scripts: Option<HashMap<String, ScriptOutput>> = None;
    let mut pending = vec![units.len() - 1];
    while !pending.is_empty() {
        for index in pending {
            let unit = &mut units[index];
            if unit.package.has_build_script() && !unit.is_procedural_macro() {
                let outputs = match &mut scripts {
                    Some(outputs) => outputs,
                    none => none.insert(build_scripts::run(problem)?),
                };
                unit.script = outputs.get(&unit.package.id).cloned().unwrap_or_default();
                unit.options.extend_from_slice(&unit.script.options);
            }
            names.record(crates[index].insert(load(unit)?), unit.is_library());
        }
        // A macro can name a library of the crate that calls it, so a name in any crate counts.
        let loaded = units
            .iter()
            .zip(&crates)
            .filter(|(_, tokens)| tokens.is_some());
        let libraries = loaded.flat_map(|(unit, _)| &unit.libraries);
        let named: Vec<_> = libraries.filter(|(name, _)| names.is_used(name)).collect();
        let is_named = |unit: &Unit| named.iter().any(|(_, target)| unit.builds(target));
        pending = (0..units.len())
            .filter(|&index| crates[index].is_none() && is_named(&units[index]))
            .collect();
    }
    let mut were_read = crates.iter().map(Option::is_some);
    units.retain(|_| were_read.next() == Some(true));
    Ok(crates.into_iter().flatten().collect())
}

pub fn load(unit: &Unit) -> Result<Vec<Token>> {
    match files::load_crate(unit) {
        Ok(tokens) if unit.is_procedural_macro() => tokens::parse(&stand_ins(&tokens, unit), None),
        // The library may yet turn out to be unreached.
        Err(failure) if unit.is_library() => {
            let error = edit::compile_error(&format!("`{}`: {failure}", unit.package.name));
            tokens::parse(&format!("{error};"), None)
        }
        loaded => loaded,
    }
}

/// The source of a macro for each that a procedural macro crate has. It can be imported, but any use
/// of it is an error.
fn stand_ins(root: &[Token], unit: &Unit) -> String {
    let error = edit::compile_error(&format!("`{}`", unit.package.name));
    let names = (0..root.len())
        .filter(|&index| root[index].is("fn"))
        .filter_map(|keyword| {
            syntax::attributes_of(root, keyword)
                .iter()
                .find_map(|(_, attribute)| {
                    let is_named_by_function =
                        attribute.is("proc_macro") || attribute.is("proc_macro_attribute");
                    match attribute.arguments_of("proc_macro_derive") {
                        Some(arguments) => arguments.first(),
                        None => root.get(keyword + 1).filter(|_| is_named_by_function),
                    }
                })
        });
    let stand_in = |name: &Token| {
        format!(
            "#[macro_export] macro_rules! {} {{ ($($any:tt)*) => {{ {error} }} }}\n",
            name.text
        )
    };
    names
        .filter(|name| syntax::is_name(name))
        .map(stand_in)
        .collect()
}
