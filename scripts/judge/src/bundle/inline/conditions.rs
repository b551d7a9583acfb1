//! The part of a `cfg` condition that only Cargo knows: `test`, features, and what a build script sets.

use super::tokens::{self, Token, TokenKind};
use super::{edit, syntax};

/// The options that are set only while tests or documentation are built.
pub const NEVER_SET: [&str; 4] = ["test", "doc", "doctest", "docsrs"];

/// The value of a condition, or `None` if it depends on the target.
pub fn evaluate(condition: &[Token], options: &[String]) -> Option<bool> {
    if let Some((is_set, _)) = leading_option(condition, options) {
        return Some(is_set);
    }
    let (operator, rest) = condition.split_first()?;
    if NEVER_SET.contains(&operator.text.as_str()) {
        return Some(false);
    }
    let operands = syntax::split_at_commas(&rest.first()?.inner);
    let values: Vec<_> = operands.map(|operand| evaluate(operand, options)).collect();
    let decisive = match operator.text.as_str() {
        "not" => return values.first()?.map(|value| !value),
        "all" => false,
        "any" => true,
        _ => return None,
    };
    if values.contains(&Some(decisive)) {
        Some(decisive)
    } else {
        (!values.contains(&None)).then_some(!decisive)
    }
}

/// A condition that depends on the target, as source text without its parts that do not.
pub fn simplified(condition: &[Token], options: &[String]) -> String {
    let (operator, operands) = match condition {
        [operator, operands] if operands.is("(") => (&operator.text, &operands.inner),
        _ => return tokens::print(condition).trim().to_owned(),
    };
    let open =
        syntax::split_at_commas(operands).filter(|operand| evaluate(operand, options).is_none());
    match &open
        .map(|operand| simplified(operand, options))
        .collect::<Vec<_>>()[..]
    {
        [only] if operator != "not" => only.clone(),
        open => format!("{operator}({})", open.join(", ")),
    }
}

/// Whether what comes after `before` is a condition.
pub fn is_condition(before: &[Token]) -> bool {
    matches!(before, [.., name] if name.is("cfg") || name.is("cfg_attr"))
        || syntax::is_call_of("cfg", before)
}

/// Replaces each option that Cargo knows by `all()`, which is true, or `any()`, which is false. A
/// macro may make a condition of any of its text, so a feature that is on is replaced outside one too.
pub fn replace_options(tokens: &mut Vec<Token>, options: &[String], in_condition: bool) {
    edit::in_parts(tokens, |part| {
        let mut index = 0;
        while index < part.len() {
            match leading_option(&part[index..], options) {
                Some((true, length)) if in_condition || part[index].is("feature") => {
                    edit::replace(part, index..index + length, "all()")
                }
                Some((false, length)) if in_condition => {
                    edit::replace(part, index..index + length, "any()")
                }
                _ => {}
            }
            let in_condition = in_condition || is_condition(&part[..index]);
            replace_options(&mut part[index].inner, options, in_condition);
            index += 1;
        }
    });
}

/// Replaces each of the `unset` options by `any()`, which is false.
pub fn replace_unset(tokens: &mut Vec<Token>, unset: &[&str], in_condition: bool) {
    for index in (0..tokens.len()).rev() {
        if in_condition
            && unset.contains(&tokens[index].text.as_str())
            && !tokens[index + 1].is("=")
        {
            edit::replace(tokens, index..index + 1, "any()");
        } else {
            let in_condition = in_condition || is_condition(&tokens[..index]);
            replace_unset(&mut tokens[index].inner, unset, in_condition);
        }
    }
}

/// If `tokens` start with an option that Cargo knows, whether it is set, and how many tokens it takes.
fn leading_option(tokens: &[Token], options: &[String]) -> Option<(bool, usize)> {
    match tokens {
        [key, equals, value, ..] if equals.is("=") => {
            let is_set = options.contains(&format!("{}=\"{}\"", key.text, value.string_value()?));
            (is_set || key.is("feature")).then_some((is_set, 3))
        }
        [name, ..] if name.kind == TokenKind::Word => {
            options.contains(&name.text).then_some((true, 1))
        }
        _ => None,
    }
}
