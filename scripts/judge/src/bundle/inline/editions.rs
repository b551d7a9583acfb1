//! Makes code of an older edition mean the same in a later one, where that takes no more than a word.

use super::edit;
use super::syntax::{self, Attribute};
use super::tokens::{Token, TokenKind};
use crate::project::Edition;

const UNSAFE_ATTRIBUTES: [&str; 3] = ["no_mangle", "export_name", "link_section"];

pub fn upgrade(tokens: &mut Vec<Token>, from: Edition, to: Edition) {
    let crosses = |edition: Edition| from < edition && edition <= to;
    if crosses(Edition::Rust2018) {
        upgrade_from_2015(tokens);
    }
    if crosses(Edition::Rust2021) {
        rename_fragment(tokens, "pat", "pat_param");
    }
    if crosses(Edition::Rust2024) {
        rename_fragment(tokens, "expr", "expr_2021");
        upgrade_to_2024(tokens);
    }
}

/// A macro's fragment, as in `$p:pat`, matches more in a later edition, which has a new name for the old one.
fn rename_fragment(tokens: &mut [Token], old: &str, new: &str) {
    for index in 0..tokens.len() {
        if tokens[index].is(old)
            && matches!(&tokens[..index], [.., dollar, _, colon] if dollar.is("$") && colon.is(":"))
        {
            new.clone_into(&mut tokens[index].text);
        }
        rename_fragment(&mut tokens[index].inner, old, new);
    }
}

/// In edition 2015, an import and a path with a leading `::` start at the crate's root.
fn upgrade_from_2015(tokens: &mut Vec<Token>) {
    edit::in_parts(tokens, |part| {
        for index in (0..part.len()).rev() {
            upgrade_from_2015(&mut part[index].inner);
            let name = &part[index];
            if !syntax::is_name(name)
                || ["crate", "self", "super", "std", "core"].contains(&&*name.text)
            {
                continue;
            }
            let start = match &part[..index] {
                [.., keyword] if keyword.is("use") => index,
                [.., last, colons]
                    if colons.is("::")
                        && (syntax::is_name(last) || last.is(">") || last.is("*")) =>
                {
                    continue
                }
                [.., colons] if colons.is("::") => index - 1,
                _ => continue,
            };
            let path = format!("crate::{}", name.text);
            edit::replace(part, start..index + 1, &path);
        }
    });
}

fn upgrade_to_2024(tokens: &mut Vec<Token>) {
    edit::in_parts(tokens, upgrade_part_to_2024);
}

fn upgrade_part_to_2024(tokens: &mut Vec<Token>) {
    let is_unsafe = |attribute: &Attribute| UNSAFE_ATTRIBUTES.iter().any(|name| attribute.is(name));
    for index in (0..tokens.len()).rev() {
        if let Some(attribute) = Attribute::leading(&tokens[index..]).filter(is_unsafe) {
            let brackets = index + attribute.length() - 1;
            let contents = &mut tokens[brackets].inner;
            edit::wrap(contents, 0..contents.len() - 1, "unsafe()");
        }
        let (before, mut after) = (&tokens[..index], tokens[index + 1..].iter());
        let next = after.find(|next| next.kind != TokenKind::Quoted);
        match (tokens[index].text.as_str(), before) {
            ("extern", [.., last]) if last.is("unsafe") => {}
            ("extern", _) if next.is_some_and(|next| next.is("{")) => {
                edit::prefix(tokens, index, "unsafe ")
            }
            ("gen", _) => edit::prefix(tokens, index, "r#"),
            _ if syntax::is_call_of("stringify", before) => {}
            _ => upgrade_to_2024(&mut tokens[index].inner),
        }
    }
}
