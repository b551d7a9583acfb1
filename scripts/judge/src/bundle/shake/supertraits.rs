//! Finds what a trait brings with it: the impls of its supertraits, as that of `Eq` requires the one of
//! `PartialEq`, and their methods in a vtable.

use std::collections::{HashMap, HashSet};

use super::impls::ImplHeader;
use super::items::{Item, ItemId, Kind};
use crate::bundle::inline::tokens::{Token, TokenKind};
use crate::bundle::inline::{syntax, JoinedCrate};

const OF_STD: [(&str, &[&str]); 11] = [
    ("BorrowMut", &["Borrow"]),
    ("BufRead", &["Read"]),
    ("Copy", &["Clone"]),
    ("DerefMut", &["Deref"]),
    ("DoubleEndedIterator", &["Iterator"]),
    ("Eq", &["PartialEq"]),
    ("Error", &["Debug", "Display"]),
    ("ExactSizeIterator", &["Iterator"]),
    ("FusedIterator", &["Iterator"]),
    ("Ord", &["Eq", "PartialOrd"]),
    ("PartialOrd", &["PartialEq"]),
];

/// For each impl of a trait, the impls of all that trait's supertraits for the same type. Traits and
/// types are compared by name, so this is a good guess and no more.
pub fn required_impls(
    items: &[Item],
    headers: &HashMap<ItemId, ImplHeader>,
) -> HashMap<ItemId, Vec<ItemId>> {
    let mut bounds = direct_bounds(items);
    let mut impls: HashMap<(&str, &str), Vec<ItemId>> = HashMap::new();
    for (&id, header) in headers {
        match header.trait_name {
            Some(name)
                if header.is_blanket
                    && header.type_text == header.type_name
                    && !header.traits.is_empty() =>
            {
                bounds
                    .entry(name)
                    .or_default()
                    .extend(syntax::words_in(items[id].header()));
            }
            Some(_) => impls
                .entry((&header.trait_text, &header.type_text))
                .or_default()
                .push(id),
            None => {}
        }
    }

    let mut closures = HashMap::new();
    let required = headers.iter().filter_map(|(&id, header)| {
        let name = header.trait_name?;
        let supertraits = closures
            .entry(name)
            .or_insert_with(|| all_bounds(&bounds, name));
        let found = supertraits
            .iter()
            .filter_map(|&supertrait| impls.get(&(supertrait, &header.type_text)));
        Some((id, found.flatten().copied().collect()))
    });
    required.collect()
}

/// The names of the traits whose methods may be in a vtable: each that follows a `dyn`, and its supertraits.
pub fn object_traits<'a>(items: &[Item<'a>], source: &'a JoinedCrate) -> HashSet<&'a str> {
    let (bounds, mut names) = (direct_bounds(items), HashSet::new());
    source
        .parts()
        .into_iter()
        .for_each(|part| find_objects(part, &mut names));
    let supertraits: Vec<_> = names
        .iter()
        .flat_map(|name| all_bounds(&bounds, name))
        .collect();
    names.extend(supertraits);
    names
}

fn find_objects<'a>(tokens: &'a [Token], names: &mut HashSet<&'a str>) {
    for (index, token) in tokens.iter().enumerate() {
        if token.is("dyn") {
            let is_in_path =
                |next: &&Token| next.kind == TokenKind::Word || next.is("::") || next.is("$");
            names.extend(
                tokens[index..]
                    .iter()
                    .take_while(is_in_path)
                    .map(Token::identifier),
            );
        }
        find_objects(&token.inner, names);
    }
}

/// For each trait's name, the words of its header.
fn direct_bounds<'a>(items: &[Item<'a>]) -> HashMap<&'a str, Vec<&'a str>> {
    let mut bounds = HashMap::from(OF_STD.map(|(name, list)| (name, list.to_vec())));
    for item in items.iter().filter(|item| item.kind == Kind::Trait) {
        bounds
            .entry(item.name())
            .or_default()
            .extend(syntax::words_in(item.header()));
    }
    bounds
}

/// The words that the bounds of the trait `name` lead to, however indirectly.
fn all_bounds<'a>(bounds: &HashMap<&'a str, Vec<&'a str>>, name: &'a str) -> HashSet<&'a str> {
    let (mut found, mut pending) = (HashSet::new(), vec![name]);
    while let Some(next) = pending.pop() {
        pending.extend(
            bounds
                .get(next)
                .into_iter()
                .flatten()
                .filter(|&&bound| bound != name && found.insert(bound)),
        );
    }
    found
}
