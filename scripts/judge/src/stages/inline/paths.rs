//! Points paths at where their crates stand in the bundle.

use super::{Unit, LIBRARIES};
use crate::base::error::{bail, Result};
use crate::base::tokens::{Kind, Token};

/// Words after which `::` starts a path instead of continuing one.
const KEYWORDS: [&str; 13] = [
    "use", "as", "in", "for", "impl", "dyn", "mut", "let", "if", "while", "match", "return",
    "where",
];

/// Words that give the next one a meaning of its own at the start of a path.
const DECLARATIONS: [&str; 7] = ["mod", "as", "enum", "struct", "union", "trait", "type"];

pub fn reroute(tokens: &mut [Token], unit: &Unit) -> Result {
    refuse_shadows(tokens, unit)?;
    reroute_list(tokens, unit, false);
    Ok(())
}

/// Tokens cannot tell which of two things of one name a path means, so there must not be two.
fn refuse_shadows(tokens: &[Token], unit: &Unit) -> Result {
    for pair in tokens.windows(2) {
        let (keyword, name) = (&pair[0], &pair[1]);
        if DECLARATIONS.contains(&keyword.text.as_str())
            && unit.libraries.iter().any(|(library, _)| name.is(library))
        {
            bail!(
                "line {}: `{}` is also the name of a dependency; rename one of them",
                name.line,
                name.text
            );
        }
        refuse_shadows(&keyword.inner, unit)?;
    }
    Ok(())
}

/// `is_nested_use` marks the inside of `a::{...}`, where every path continues from `a`.
fn reroute_list(tokens: &mut [Token], unit: &Unit, is_nested_use: bool) {
    for place in 0..tokens.len() {
        let (before, [token, after @ ..]) = tokens.split_at_mut(place) else {
            break;
        };
        let follows = |text| before.last().is_some_and(|last| last.is(text));
        if token.kind == Kind::Group {
            let is_nested_use = token.is("{") && (is_nested_use || follows("::"));
            reroute_list(&mut token.inner, unit, is_nested_use);
            continue;
        }
        let starts_path = after.first().is_some_and(|next| next.is("::")) || follows("use");
        if !starts_path || is_nested_use {
            continue;
        }
        if token.is("crate") {
            if let Some(module) = &unit.module {
                token.text = format!("crate::{LIBRARIES}::{module}");
            }
        } else if let Some((name, module)) = unit.libraries.iter().find(|(name, _)| token.is(name))
        {
            if names_something_else(before) {
                continue;
            }
            if let Some(colons) = before.last_mut().filter(|last| last.is("::")) {
                colons.text.clear();
            }
            token.text = format!("crate::{LIBRARIES}::{module}");
            if name != module && after.first().is_some_and(|next| next.is(";")) {
                token.text += &format!(" as {name}");
            }
        }
    }
}

/// Whether a word after `before` is a method, a macro's variable or a later segment of a path.
fn names_something_else(before: &[Token]) -> bool {
    match before {
        [.., first, last] if last.is("::") => {
            first.kind == Kind::Word && !KEYWORDS.contains(&first.text.as_str())
        }
        // Two dots are a range.
        [.., first, last] if last.is(".") => !first.is("."),
        [.., last] => last.is("$"),
        [] => false,
    }
}
