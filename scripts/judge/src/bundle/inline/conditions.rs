//! The part of a `cfg` condition that only Cargo knows: `test`, and features.

use super::tokens::Token;
use super::{edit, syntax};
use crate::base::{bail, Result};

/// The value of a condition, or `None` if it depends on the target.
pub fn evaluate(condition: &[Token], features: &[String]) -> Option<bool> {
    if let Some(enabled) = leading_feature(condition, features) {
        return Some(enabled);
    }
    let (operator, rest) = condition.split_first()?;
    if operator.is("test") {
        return Some(false);
    }
    let operands = syntax::split_at_commas(&rest.first()?.inner);
    let values = Vec::from_iter(operands.map(|operand| evaluate(operand, features)));
    let decisive = match operator.text.as_str() {
        "not" => return values.first()?.map(|value| !value),
        "all" => false,
        "any" => true,
        _ => return None,
    };
    match values.contains(&Some(decisive)) {
        true => Some(decisive),
        false => (!values.contains(&None)).then_some(!decisive),
    }
}

/// Whether what comes after `before` is a condition.
pub fn is_condition(before: &[Token]) -> bool {
    matches!(before, [.., name] if name.is("cfg") || name.is("cfg_attr"))
        || syntax::is_call_of("cfg", before)
}

/// Replaces each `feature = "x"` by `all()`, which is true, or `any()`, which is false. A macro may
/// make a condition of any of its text, so a feature that is on is replaced outside one too.
pub fn replace_features(
    tokens: &mut Vec<Token>,
    features: &[String],
    in_condition: bool,
) -> Result {
    let mut index = 0;
    while index < tokens.len() {
        let rest = &tokens[index..];
        match (leading_feature(rest, features), rest) {
            (Some(true), _) => edit::replace(tokens, index..index + 3, "all()"),
            (Some(false), _) if in_condition => edit::replace(tokens, index..index + 3, "any()"),
            // With no feature on, the condition is false in the bundle too, so it can stay.
            (None, [key, _, dollar, ..])
                if in_condition && key.is("feature") && dollar.is("$") && !features.is_empty() =>
            {
                let location = key.location.as_ref().map(ToString::to_string);
                let location = location.unwrap_or_default();
                bail!("{location}: cannot inline a feature that a macro's argument names");
            }
            _ => {}
        }
        let in_condition = in_condition || is_condition(&tokens[..index]);
        replace_features(&mut tokens[index].inner, features, in_condition)?;
        index += 1;
    }
    Ok(())
}

/// Whether the feature is on, if `tokens` starts with `feature = "x"`.
fn leading_feature(tokens: &[Token], features: &[String]) -> Option<bool> {
    match tokens {
        [key, equals, name, ..] if key.is("feature") && equals.is("=") => {
            Some(features.contains(&name.string_value()?))
        }
        _ => None,
    }
}
