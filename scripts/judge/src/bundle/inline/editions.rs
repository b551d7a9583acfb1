//! Makes code of an older edition compile in edition 2024, where that takes no more than a word.

use super::syntax::{self, Attribute};
use super::tokens::{Token, TokenKind};

const UNSAFE_ATTRIBUTES: [&str; 3] = ["no_mangle", "export_name", "link_section"];

pub fn upgrade_to_2024(tokens: &mut [Token]) {
    for index in 0..tokens.len() {
        let is_unsafe =
            |attribute: &Attribute| UNSAFE_ATTRIBUTES.iter().any(|name| attribute.is(name));
        if let Some(length) = Attribute::leading(&tokens[index..])
            .filter(is_unsafe)
            .map(|attribute| attribute.length())
        {
            let contents = &mut tokens[index + length - 1].inner;
            contents[0].text.insert_str(0, "unsafe(");
            if let Some(end) = contents.last_mut() {
                end.text.insert(0, ')');
            }
        }
        let (before, [token, after @ ..]) = tokens.split_at_mut(index) else {
            break;
        };
        let opens_block = after
            .iter()
            .find(|next| next.kind != TokenKind::Quoted)
            .is_some_and(|next| next.is("{"));
        match (token.text.as_str(), &*before) {
            ("extern", [.., last]) if last.is("unsafe") => {}
            ("extern", _) if opens_block => token.text.insert_str(0, "unsafe "),
            ("gen", _) => token.text.insert_str(0, "r#"),
            ("expr", [.., dollar, _, colon]) if dollar.is("$") && colon.is(":") => {
                token.text += "_2021"
            }
            _ if syntax::is_call_of("stringify", before) => {}
            _ => upgrade_to_2024(&mut token.inner),
        }
    }
}
