//! Drops or softens the attributes that would mean something else in a bundle.

use super::edit;
use super::syntax::{self, Attribute};
use super::tokens::{self, Token};

/// Only a crate's root may have these attributes, so a library's go and the solution's stay.
const FOR_CRATES: [&str; 4] = ["no_main", "crate_name", "crate_type", "type_length_limit"];

/// These only govern warnings, which are off in a library.
const FOR_WARNINGS: [&str; 3] = ["warn", "must_use", "deprecated"];

const DEFAULT_RECURSION_LIMIT: u64 = 128;

pub fn adapt(tokens: &mut Vec<Token>, is_library: bool) {
    edit::in_parts(tokens, |part| {
        let mut index = 0;
        while index < part.len() {
            if let Some(attribute) = Attribute::leading(&part[index..]) {
                let length = attribute.length();
                if attribute.is("doc") || is_library && is_useless_in_library(&attribute) {
                    edit::remove(part, index..index + length);
                    continue;
                }
                allow_lints(&mut part[index + length - 1].inner);
            }
            if !syntax::is_macro_text(&part[..index]) {
                adapt(&mut part[index].inner, is_library);
            }
            index += 1;
        }
    });
}

fn is_useless_in_library(attribute: &Attribute) -> bool {
    let is_for_clippy = |lints| syntax::split_at_commas(lints).all(|lint| lint[0].is("clippy"));
    let mut names = FOR_CRATES.iter().chain(&FOR_WARNINGS);
    names.any(|name| attribute.is(name))
        || attribute.arguments_of("allow").is_some_and(is_for_clippy)
}

/// Leaves the highest `recursion_limit` of all the crates on the last, which is the bundle's root.
pub fn merge_recursion_limits(crates: &mut [Vec<Token>]) {
    let take_limit = |root: &mut Vec<Token>| {
        let (index, limit) = syntax::inner_attributes(root)
            .find(|(_, attribute)| attribute.is("recursion_limit"))?;
        let limit: u64 = limit.contents.get(2)?.string_value()?.parse().ok()?;
        edit::remove(root, index..index + 3);
        Some(limit)
    };
    let highest = crates.iter_mut().filter_map(take_limit).max();
    let highest = highest.filter(|&limit| limit > DEFAULT_RECURSION_LIMIT);
    if let (Some(limit), Some(root)) = (highest, crates.last_mut()) {
        let attribute = format!("#![recursion_limit = \"{limit}\"]");
        root[0].space.insert(0, '\n');
        root.splice(0..0, tokens::generated("", &attribute));
    }
}

/// Turns `deny` and `forbid` into `allow`, which changes no program. In a bundle,
/// `forbid(unsafe_code)` would reach into the libraries, and `deny(warnings)` would fail on a judge's
/// compiler that has other lints.
fn allow_lints(attribute: &mut [Token]) {
    match attribute {
        [level, ..] if level.is("deny") || level.is("forbid") => level.text = "allow".to_owned(),
        [name, arguments, ..] if name.is("cfg_attr") => {
            let parts = arguments.inner.split_mut(|token| token.is(","));
            parts.skip(1).for_each(allow_lints);
        }
        _ => {}
    }
}
