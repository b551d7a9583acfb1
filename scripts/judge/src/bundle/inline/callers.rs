//! Settles the features in exported macros, which are those of the crate that calls the macro.

use std::iter;

use super::tokens::{self, Token};
use super::units::Unit;
use super::{conditions, edit, syntax};
use crate::base::Result;

pub fn settle_features(units: &[Unit], crates: &mut [Vec<Token>]) -> Result {
    let original = crates.to_vec();
    let features_of_callers = |name: &str| {
        let names = with_calling_macros(name, &original);
        let callers = iter::zip(units, &original).filter(|it| calls_outside_exports(it.1, &names));
        let callers = Vec::from_iter(callers.map(|(unit, _)| unit.features.as_slice()));
        // A macro with no visible caller may have been renamed, most likely by the solution.
        match units.last() {
            Some(solution) if callers.is_empty() => vec![solution.features.as_slice()],
            _ => callers,
        }
    };
    crates
        .iter_mut()
        .try_for_each(|tokens| settle(tokens, &features_of_callers))
}

fn settle<'a>(
    tokens: &mut [Token],
    features_of_callers: &impl Fn(&str) -> Vec<&'a [String]>,
) -> Result {
    for index in 0..tokens.len() {
        let Some(name) = syntax::exported_macro_name(&tokens[..index]) else {
            settle(&mut tokens[index].inner, features_of_callers)?;
            continue;
        };
        if !syntax::has_word(&tokens[index].inner, "feature") {
            continue;
        }
        let mut versions = Vec::new();
        for features in features_of_callers(&name.text) {
            let mut rules = tokens[index].inner.clone();
            conditions::replace_features(&mut rules, features, false)?;
            versions.push(rules);
        }
        versions.dedup_by_key(|rules| tokens::print(rules));
        if let Ok([rules]) = <[_; 1]>::try_from(versions) {
            tokens[index].inner = rules;
        } else {
            let reason = "this macro: the crates that call it differ in a feature that it tests";
            let rule = format!("($($any:tt)*) => {{ {} }}", edit::compile_error(reason));
            let rules = &mut tokens[index].inner;
            edit::replace(rules, 0..rules.len() - 1, &rule);
        }
    }
    Ok(())
}

/// Returns `name`, and the names of the exported macros that call it, however indirectly.
fn with_calling_macros(name: &str, crates: &[Vec<Token>]) -> Vec<String> {
    let mut exports = Vec::new();
    crates
        .iter()
        .for_each(|tokens| find_exports(tokens, &mut exports));
    let mut names = vec![name.to_owned()];
    while let Some(index) = exports
        .iter()
        .position(|it| calls_outside_exports(it.1, &names))
    {
        names.push(exports.swap_remove(index).0.to_owned());
    }
    names
}

fn find_exports<'a>(tokens: &'a [Token], exports: &mut Vec<(&'a str, &'a [Token])>) {
    for (index, token) in tokens.iter().enumerate() {
        match syntax::exported_macro_name(&tokens[..index]) {
            Some(name) => exports.push((&name.text, &token.inner)),
            None => find_exports(&token.inner, exports),
        }
    }
}

/// Whether `tokens` call one of `names`. A call within an exported macro counts for that macro's
/// callers instead.
fn calls_outside_exports(tokens: &[Token], names: &[String]) -> bool {
    tokens.iter().enumerate().any(|(index, token)| {
        let before = &tokens[..index];
        names.iter().any(|name| syntax::is_call_of(name, before))
            || syntax::exported_macro_name(before).is_none()
                && calls_outside_exports(&token.inner, names)
    })
}
