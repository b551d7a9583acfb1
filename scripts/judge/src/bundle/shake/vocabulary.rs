//! Sorts a crate's words into those that its libraries have made up, and those that must stay.

use std::collections::{HashMap, HashSet};

use super::graph::Graph;
use super::items::{Item, Kind};
use super::mentions;
use crate::bundle::inline::syntax;
use crate::bundle::inline::tokens::{Token, TokenKind};
use crate::bundle::inline::JoinedCrate;

const DECLARING: [&str; 8] = [
    "fn", "struct", "enum", "trait", "type", "const", "static", "mod",
];
const BINDING: [&str; 5] = ["let", "mut", "for", "|", "$"];
/// The fields of std's ranges, which a library can name with no sign that they are std's.
const STD_FIELDS: [&str; 2] = ["start", "end"];

#[derive(Default)]
pub struct Vocabulary<'a> {
    /// How often each word of the libraries occurs.
    pub counts: HashMap<&'a str, usize>,
    /// The names of the libraries' items.
    pub items: HashSet<&'a str>,
    /// The names of their variables and fields.
    pub variables: HashSet<&'a str>,
    /// The words that something outside the libraries relies on, or that rustc cannot check here.
    pub fixed: HashSet<&'a str>,
}

impl<'a> Vocabulary<'a> {
    pub fn of(source: &'a JoinedCrate) -> Vocabulary<'a> {
        let (mut vocabulary, graph) = (Vocabulary::default(), Graph::new(source));
        vocabulary.fixed.extend(STD_FIELDS);
        vocabulary.fix_all(&source.attributes);
        vocabulary.fix_all(&source.solution);
        // The libraries keep their names, so that a reader can find them.
        vocabulary
            .fixed
            .extend(source.libraries.iter().map(Token::identifier));
        vocabulary.scan(&source.libraries);

        for (id, item) in graph.items.iter().enumerate() {
            let is_of_foreign_trait = graph
                .headers
                .get(&item.parent)
                .is_some_and(|it| it.trait_name.is_some() && it.traits.is_empty());
            if is_of_foreign_trait || graph.items[item.parent].kind == Kind::ExternBlock {
                vocabulary.fixed.extend(&item.names);
            }
            if graph.is_foreign(id) {
                vocabulary.fixed.extend(&item.path);
            }
            if item.is_conditional || mentions::has_target_condition(own_tokens(item)) {
                vocabulary.fix_all_but_variables(own_tokens(item));
            }
        }
        vocabulary
    }

    fn scan(&mut self, tokens: &'a [Token]) {
        for (index, token) in tokens.iter().enumerate() {
            let before = &tokens[..index];
            match (token.kind, before) {
                (TokenKind::Word, [.., dollar, _, colon]) if dollar.is("$") && colon.is(":") => {
                    // This is the kind of a macro's fragment, as in `$value:expr`.
                    self.fixed.insert(&token.text);
                }
                (TokenKind::Word, _) => self.add_word(before, token, &tokens[index + 1]),
                (TokenKind::Quoted, _) => self.fixed.extend(mentions::captures(&token.text)),
                (_, [.., hash] | [.., hash, _]) if token.is("[") && hash.is("#") => {
                    self.fix_all(&token.inner)
                }
                _ if syntax::is_call_of("cfg", before) => self.fix_all(&token.inner),
                (_, [.., keyword])
                    if BINDING.contains(&keyword.text.as_str())
                        && !keyword.is("$")
                        && !keyword.is("|") =>
                {
                    let names = token.inner.iter().filter(|it| syntax::can_be_variable(it));
                    self.variables.extend(names.map(|it| it.text.as_str()));
                }
                _ => {}
            }
            self.scan(&token.inner);
        }
    }

    fn add_word(&mut self, before: &[Token], word: &'a Token, next: &Token) {
        *self.counts.entry(&word.text).or_default() += 1;
        let previous = before.last().map_or("", |it| it.text.as_str());
        let is_type = word.text.starts_with(char::is_uppercase) && !word.is("Self");
        // In `*const Type`, nothing is declared.
        let declares = DECLARING.contains(&previous) && (previous != "const" || next.is(":"));
        if word.text.starts_with("r#") || word.text.starts_with('_') || word.is("self") {
            self.fixed.insert(&word.text);
        } else if declares && (is_type || syntax::can_be_variable(word)) {
            self.items.insert(&word.text);
        } else if (BINDING.contains(&previous) || next.is(":")) && syntax::can_be_variable(word) {
            self.variables.insert(&word.text);
        }
    }

    fn fix_all(&mut self, tokens: &'a [Token]) {
        for token in tokens {
            match token.kind {
                TokenKind::Quoted => self.fixed.extend(mentions::captures(&token.text)),
                _ => self.fixed.extend([token.identifier()]),
            }
            self.fix_all(&token.inner);
        }
    }

    /// Code for another target is not compiled here. Only a plain variable in it is surely the library's own.
    fn fix_all_but_variables(&mut self, tokens: &'a [Token]) {
        for (index, token) in tokens.iter().enumerate() {
            let is_member = tokens[..index]
                .last()
                .is_some_and(|it| it.is(".") || it.is("::"));
            let goes_on = tokens
                .get(index + 1)
                .is_some_and(|it| ["(", "::", "!"].contains(&it.text.as_str()));
            if is_member || goes_on || !syntax::can_be_variable(token) {
                self.fixed.insert(&token.text);
            }
            self.fix_all_but_variables(&token.inner);
        }
    }
}

/// An item's tokens, without those of the items that it holds.
fn own_tokens<'a>(item: &Item<'a>) -> &'a [Token] {
    match item.is_container() {
        true => item.header(),
        false => item.tokens,
    }
}
