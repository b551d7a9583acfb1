//! Drops or softens the attributes that would mean something else in a bundle.

use super::syntax::{self, Attribute};
use crate::base::tokens::Token;

/// What only the root of a crate may say. The solution's own word stands for the bundle.
const FOR_CRATES: [&str; 6] = [
    "no_std",
    "no_main",
    "crate_name",
    "crate_type",
    "recursion_limit",
    "type_length_limit",
];

pub fn adapt(tokens: &mut Vec<Token>, is_library: bool) {
    let mut place = 0;
    while place < tokens.len() {
        if let Some(attribute) = Attribute::leading(&tokens[place..]) {
            let length = attribute.length();
            // A macro's `#[doc = $text]` may be a pattern.
            let is_documentation =
                attribute.is("doc") && !attribute.contents.iter().any(|token| token.is("$"));
            if is_documentation || is_library && FOR_CRATES.iter().any(|name| attribute.is(name)) {
                syntax::remove(tokens, place..place + length);
                continue;
            }
            allow_lints(&mut tokens[place + length - 1].inner);
        }
        adapt(&mut tokens[place].inner, is_library);
        place += 1;
    }
}

/// A lint changes no program. In a bundle, `forbid(unsafe_code)` would reach into the libraries, and
/// `deny(missing_docs)` would miss the comments that are gone.
fn allow_lints(attribute: &mut [Token]) {
    match attribute {
        [level, ..] if level.is("deny") || level.is("forbid") => level.text = "allow".to_owned(),
        [name, arguments, ..] if name.is("cfg_attr") => {
            arguments
                .inner
                .split_mut(|token| token.is(","))
                .skip(1)
                .for_each(allow_lints);
        }
        _ => {}
    }
}
