//! Guesses which types and traits an *opaque* item matters to. Such an item has others inside it, which
//! cannot be dropped one by one: an unexpanded `impl_zero!(Big);`, or `const _: () = { impl Zero for Big {} };`.
//! Either stays if `Big` or `Zero` does.

use std::collections::BTreeSet;

use super::expansion::Expansion;
use super::graph::Graph;
use super::imports::GLOB;
use super::items::{ItemId, Kind};
use super::mentions::{Mentions, Role};
use crate::bundle::inline::syntax::{self, words_in, PRIMITIVES};

pub struct OpaqueItem {
    /// The types and traits that its impls could be for.
    pub owners: BTreeSet<ItemId>,
    /// Whether it calls a macro that is not in the bundle, and declares nothing that can be seen.
    pub is_unknown: bool,
}

impl OpaqueItem {
    pub fn of<'a>(graph: &Graph<'a>, id: ItemId, expansion: &Expansion<'a>) -> OpaqueItem {
        let (item, mut mentions) = (&graph.items[id], Mentions::default());
        let is_call = item.kind == Kind::Call;
        let mut has_open_header = false;
        for header in expansion.impl_headers() {
            has_open_header |= syntax::has_word(header, "$");
            // An impl for a type of the item's own matters only to code that names the item.
            if !words_in(header)
                .iter()
                .any(|word| expansion.mentions.declared_types.contains(word))
            {
                mentions.add(header);
            }
        }
        if (is_call || item.names.is_empty()) && expansion.has_word("impl") && !graph.is_member(id)
        {
            mentions.add(&item.tokens[item.keyword..]);
        }
        let paths = mentions
            .paths
            .into_iter()
            .filter(|path| path.role != Role::Macro);
        let mut paths: Vec<_> = paths.map(|path| path.segments).collect();
        // One macro may pass a trait to another, inside a module that has it from a glob.
        for glob in expansion
            .mentions
            .imports
            .iter()
            .filter(|import| has_open_header && import.name == GLOB)
        {
            paths.extend(
                expansion
                    .mentions
                    .arguments()
                    .map(|word| [&glob.path[..], &[word]].concat()),
            );
        }
        let named = paths
            .iter()
            .flat_map(|path| graph.resolve(item.module, path).targets);
        OpaqueItem {
            owners: named
                .filter(|&target| target != id && graph.items[target].may_be_type())
                .collect(),
            is_unknown: is_call && expansion.texts.len() == 1 && item.names.is_empty(),
        }
    }
}

/// The names that a call may declare, given those in the outline of its expansion.
pub fn names_of_call<'a>(
    graph: &Graph<'a>,
    id: ItemId,
    declarations: &[(&'a str, &'a str)],
) -> Vec<&'a str> {
    let item = &graph.items[id];
    let mut names: BTreeSet<_> = declarations.iter().map(|&(_, name)| name).collect();
    // If an argument gives a name, it can be any word of the input that is not a known type.
    if names.remove("$") {
        let is_known_type = |word: &'a str| {
            word.starts_with(char::is_uppercase)
                && !graph.is_member(id)
                && !graph.resolve(item.module, &[word]).route.is_empty()
        };
        let inputs = item.tokens.iter().flat_map(|token| words_in(&token.inner));
        names.extend(inputs.filter(|word| !PRIMITIVES.contains(word) && !is_known_type(word)));
    }
    names.into_iter().collect()
}
