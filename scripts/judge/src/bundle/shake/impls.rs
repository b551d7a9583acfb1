//! Reads an impl's header, to tell which items must be in use before the impl can be. For
//! `impl<T> Read for Grid<T>`, those *owners* are the trait `Read` and the type `Grid`.

use super::items::{Item, ItemId, Kind};
use super::mentions::Mentions;
use super::scopes::Scopes;
use crate::bundle::inline::syntax::{self, PRIMITIVES};
use crate::bundle::inline::tokens::{Token, TokenKind};

/// Aliases are followed this far. Only invalid code has a longer chain.
const MAX_ALIASES: usize = 16;

pub struct ImplHeader<'a> {
    pub trait_name: Option<&'a str>,
    /// The trait, if it is in the bundle. Conditions can give several of one name.
    pub traits: Vec<ItemId>,
    /// The impl can apply only if an item of each of these lists is in use.
    pub owners: Vec<Vec<ItemId>>,
    /// The last word of the path that the type starts with, if it starts with one.
    pub type_name: &'a str,
    /// The trait and the type, in [normal form](normal_form).
    pub trait_text: String,
    pub type_text: String,
    /// Whether the type is one of the impl's own parameters.
    pub is_blanket: bool,
    /// The traits and types that an error about the lack of this impl would name.
    pub key_words: Vec<&'a str>,
}

struct Resolver<'a, 'b> {
    items: &'b [Item<'a>],
    scopes: &'b Scopes<'a>,
}

impl<'a> ImplHeader<'a> {
    pub fn of(items: &[Item<'a>], scopes: &Scopes<'a>, item: &Item<'a>) -> ImplHeader<'a> {
        let (parameters, rest) = split_header(item);
        let is_for = |index: &usize| {
            rest[*index].is("for") && !rest.get(index + 1).is_some_and(|next| next.is("<"))
        };
        let (of_trait, self_type) = match (0..rest.len()).find(is_for) {
            Some(index) => (&rest[..index], &rest[index + 1..]),
            None => (&rest[..0], rest),
        };
        let resolver = Resolver { items, scopes };
        let types_in = |tokens| resolver.types_in(item.module, tokens, parameters, 0);
        let (trait_path, type_path) = (head(of_trait), head(self_type));
        let traits = types_in(trait_path).concat();

        // In `impl Grid<Cell>`, only `Grid` is an owner: `Grid::new()` can infer `Cell` without naming it.
        let mut owners = types_in(type_path);
        if owners.is_empty() {
            owners = types_in(self_type);
        }
        if !traits.is_empty() {
            owners.push(traits.clone());
        } else if owners.is_empty() {
            owners = types_in(of_trait);
        }
        let type_name = type_path.last().map_or("", Token::identifier);
        let type_text = normal_form(self_type);
        // rustc leaves out an argument that is the type itself.
        let trait_text = normal_form(of_trait)
            .replace(&format!("<{type_text}>"), "")
            .replace("<Self>", "");
        let is_key = |word: &&str| {
            (word.starts_with(char::is_uppercase) || PRIMITIVES.contains(word))
                && *word != "Self"
                && !declares(parameters, word)
        };
        ImplHeader {
            trait_name: trait_path.last().map(Token::identifier),
            traits,
            owners,
            type_name,
            trait_text,
            type_text,
            is_blanket: declares(parameters, type_name),
            key_words: syntax::words_in(rest).into_iter().filter(is_key).collect(),
        }
    }
}

impl<'a> Resolver<'a, '_> {
    /// For each path in `tokens` that means a type or a trait of the bundle, the items that it can mean.
    fn types_in(
        &self,
        module: ItemId,
        tokens: &'a [Token],
        parameters: &[Token],
        depth: usize,
    ) -> Vec<Vec<ItemId>> {
        let mut mentions = Mentions::default();
        mentions.add(tokens);
        let mut lists = Vec::new();
        for path in mentions
            .paths
            .iter()
            .filter(|path| !declares(parameters, path.segments[0]))
        {
            let mut targets = self
                .scopes
                .resolve(self.items, module, module, &path.segments)
                .targets;
            targets.retain(|&id| self.items[id].may_be_type());
            match targets[..] {
                [] => {}
                [id] if self.items[id].kind == Kind::Alias && depth < MAX_ALIASES => {
                    let alias = &self.items[id];
                    let (own, rest) = split_parameters(&alias.tokens[alias.keyword + 2..]);
                    lists.extend(self.types_in(alias.module, head(rest), own, depth + 1));
                }
                _ if targets.iter().any(|&id| self.items[id].kind == Kind::Alias) => {}
                _ => lists.push(targets),
            }
        }
        lists
    }
}

/// A type or a trait as text, with no spaces, lifetimes or leading segments of paths.
pub fn normal_form(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_segment = token.is("::") || tokens.get(index + 1).is_some_and(|next| next.is("::"));
        if !is_segment && !token.text.starts_with('\'') {
            text += &(token.text.clone() + &normal_form(&token.inner));
        }
    }
    text
}

/// An impl's generic parameters, and then its trait and type.
fn split_header<'a>(item: &Item<'a>) -> (&'a [Token], &'a [Token]) {
    let (parameters, rest) = split_parameters(&item.header()[item.keyword + 1..]);
    (
        parameters,
        rest.split(|token| token.is("where")).next().unwrap_or(rest),
    )
}

/// Splits the generic parameters, with their angle brackets, from what follows them.
fn split_parameters(tokens: &[Token]) -> (&[Token], &[Token]) {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        let is_arrow = index > 0 && tokens[index - 1].is("-");
        match token.text.as_str() {
            "<" => depth += 1,
            _ if depth == 0 => return tokens.split_at(index),
            ">" if !is_arrow => depth -= 1,
            _ => {}
        }
    }
    (tokens, &[])
}

fn declares(parameters: &[Token], name: &str) -> bool {
    parameters
        .windows(2)
        .any(|pair| ["<", ",", "const"].contains(&pair[0].text.as_str()) && pair[1].is(name))
}

/// The path that a type starts with, as `a::B` in `&'x mut a::B<C>`.
fn head(tokens: &[Token]) -> &[Token] {
    let is_prefix = |token: &&Token| {
        ["=", "&", "mut", "dyn", "::"].contains(&token.text.as_str())
            || token.text.starts_with('\'')
    };
    let rest = &tokens[tokens.iter().take_while(is_prefix).count()..];
    let length = rest
        .iter()
        .take_while(|token| token.kind == TokenKind::Word || token.is("::"));
    &rest[..length.count()]
}
