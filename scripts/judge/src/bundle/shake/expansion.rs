//! Tells what a call of a macro could expand to, from its input and the rules of every macro that it
//! leads to. No rule is matched. This serves the calls that [`macro_rules`](super::macro_rules) leaves,
//! such as all those inside functions.
//!
//! With `macro_rules! show { ($x:expr) => { write_all(&$x) }; () => { flush() } }`, the call `show!(Big::ONE)`
//! mentions `Big::ONE`, `write_all` and `flush`.

use std::collections::HashSet;

use super::items::{Item, ItemId, Kind};
use super::mentions::{Mentions, Role};
use super::scopes::Scopes;
use crate::bundle::inline::syntax;
use crate::bundle::inline::tokens::{Token, TokenKind};

const DECLARING: [&str; 10] = [
    "mod",
    "fn",
    "const",
    "static",
    "struct",
    "enum",
    "union",
    "type",
    "trait",
    "macro_rules",
];

/// Some code, and the macros that it calls.
pub struct Expansion<'a> {
    /// The code itself, then the rules of each macro.
    pub texts: Vec<&'a [Token]>,
    pub mentions: Mentions<'a>,
}

/// The items that a text has outside the bodies of functions, impls, traits and modules.
#[derive(Default)]
pub struct Outline<'a> {
    /// Each keyword with the name that it declares, or with `$` if an argument gives that.
    pub declarations: Vec<(&'a str, &'a str)>,
    /// What follows each `use`.
    pub use_trees: Vec<&'a [Token]>,
}

impl<'a> Expansion<'a> {
    /// A macro's rules are not hygienic for items, so the names in them are resolved in the caller's `module`.
    pub fn of(
        items: &[Item<'a>],
        scopes: &Scopes<'a>,
        module: ItemId,
        code: &'a [Token],
    ) -> Expansion<'a> {
        let (mut texts, mut mentions, mut seen) = (vec![code], Mentions::default(), HashSet::new());
        let mut scanned = 0;
        while scanned < texts.len() {
            texts[scanned..].iter().for_each(|text| mentions.add(text));
            scanned = texts.len();
            for path in mentions.full_paths() {
                let may_be_macro = match path.role {
                    Role::Macro | Role::Import => true,
                    Role::Argument => mentions.has_open_names,
                    Role::Word | Role::Path => false,
                };
                if may_be_macro {
                    let mut found = scopes
                        .resolve(items, module, module, &path.segments)
                        .targets;
                    found.extend(scopes.textual_macros(items, module, &path.segments));
                    for id in found.into_iter().filter(|&id| seen.insert(id)) {
                        let Item {
                            kind,
                            tokens,
                            keyword,
                            ..
                        } = items[id];
                        match kind {
                            Kind::Macro => texts.push(&tokens[keyword + 3..]),
                            // The macro is one that this call defines.
                            Kind::Call if path.role == Role::Macro => texts.push(tokens),
                            _ => {}
                        }
                    }
                }
            }
        }
        Expansion { texts, mentions }
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.texts.iter().any(|text| syntax::has_word(text, word))
    }

    pub fn outline(&self) -> Outline<'a> {
        let mut outline = Outline::default();
        self.texts.iter().for_each(|text| outline.add(text));
        outline
    }

    /// What stands between each `impl` and its braces, at any depth.
    pub fn impl_headers(&self) -> Vec<&'a [Token]> {
        let mut headers = Vec::new();
        self.texts
            .iter()
            .for_each(|text| find_impl_headers(text, &mut headers));
        headers
    }
}

impl<'a> Outline<'a> {
    fn add(&mut self, tokens: &'a [Token]) {
        let mut expects_body = false;
        for (index, token) in tokens.iter().enumerate() {
            let (word, after) = (token.text.as_str(), &tokens[index + 1..]);
            if DECLARING.contains(&word) {
                let name = after
                    .iter()
                    .find(|token| !["mut", "ref", "!"].contains(&token.text.as_str()));
                let name = name.filter(|name| {
                    name.is("$") || syntax::is_name(name) && !name.is("fn") && !name.is("_")
                });
                self.declarations
                    .extend(name.map(|name| (word, name.identifier())));
            } else if word == "use" {
                self.use_trees.push(after);
            } else if token.kind == TokenKind::Group && !expects_body {
                self.add(&token.inner);
            }
            expects_body = match word {
                "fn" | "impl" | "trait" | "mod" => true,
                "{" | ";" => false,
                _ => expects_body,
            };
        }
    }
}

fn find_impl_headers<'a>(tokens: &'a [Token], headers: &mut Vec<&'a [Token]>) {
    for (index, token) in tokens.iter().enumerate() {
        // Elsewhere, `impl` starts a type.
        let starts_item = tokens[..index]
            .last()
            .is_none_or(|last| [";", "{", "[", "unsafe", "*"].contains(&last.text.as_str()));
        if token.is("impl") && starts_item {
            let after = &tokens[index + 1..];
            headers.extend(
                after
                    .iter()
                    .position(|token| token.is("{"))
                    .map(|body| &after[..body]),
            );
        }
        find_impl_headers(&token.inner, headers);
    }
}
