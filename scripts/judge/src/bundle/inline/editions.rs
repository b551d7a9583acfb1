//! Makes code of an older edition compile in a later one, where that takes no more than a word.

use super::edit;
use super::syntax::{self, Attribute};
use super::tokens::{Token, TokenKind};

const UNSAFE_ATTRIBUTES: [&str; 3] = ["no_mangle", "export_name", "link_section"];

/// In edition 2015, an import and a path with a leading `::` start at the crate's root.
pub fn upgrade_from_2015(tokens: &mut Vec<Token>) {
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

pub fn upgrade_to_2024(tokens: &mut Vec<Token>) {
    edit::in_parts(tokens, upgrade_part_to_2024);
}

fn upgrade_part_to_2024(tokens: &mut Vec<Token>) {
    let is_unsafe = |attribute: &Attribute| UNSAFE_ATTRIBUTES.iter().any(|it| attribute.is(it));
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
            ("extern", _) if next.is_some_and(|it| it.is("{")) => {
                edit::prefix(tokens, index, "unsafe ")
            }
            ("gen", _) => edit::prefix(tokens, index, "r#"),
            ("expr", [.., dollar, _, colon]) if dollar.is("$") && colon.is(":") => {
                tokens[index].text += "_2021"
            }
            _ if syntax::is_call_of("stringify", before) => {}
            _ => upgrade_to_2024(&mut tokens[index].inner),
        }
    }
}
