//! Tells which dropped items an error about a shaken crate misses.

use super::diagnostic::Diagnostic;
use super::graph::Graph;
use super::impls::ImplHeader;
use super::items::ItemId;

/// How well an item fits an error, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// The error has an impl's type, or one of its methods.
    Related,
    /// It has an impl's trait.
    OfTrait,
    /// It has an impl's trait and type, but perhaps not their arguments.
    OfTraitAndType,
    /// It is a mismatch of types that has all the arguments of an impl's trait.
    OfArguments,
    /// It has a function's name, or every word of an impl's trait and type.
    Named,
    /// It has a method and its type, or spells out an impl.
    Exact,
}

/// The candidates that fit an error best, each with how well.
pub fn find(graph: &Graph, candidates: &[ItemId], error: &Diagnostic) -> Vec<(Likeness, ItemId)> {
    let likeness = |id: ItemId| match graph.headers.get(&id) {
        Some(header) => of_impl(graph, id, header, error),
        None => of_function(graph, id, error),
    };
    let mut found = Vec::from_iter(
        candidates
            .iter()
            .filter_map(|&id| Some((likeness(id)?, id))),
    );
    let best = found.iter().map(|&(likeness, _)| likeness).max();
    found.retain(|&(likeness, _)| Some(likeness) == best);
    found
}

fn of_function(graph: &Graph, id: ItemId, error: &Diagnostic) -> Option<Likeness> {
    let item = &graph.items[id];
    let likeness = match graph.headers.get(&item.parent) {
        Some(header) if error.words.contains(header.type_name) => Likeness::Exact,
        _ => Likeness::Named,
    };
    error.subjects.contains(item.name()).then_some(likeness)
}

fn of_impl(graph: &Graph, id: ItemId, header: &ImplHeader, error: &Diagnostic) -> Option<Likeness> {
    let has = |word: &str| error.words.contains(word);
    let (has_trait, has_type) = (header.trait_name.is_some_and(has), has(header.type_name));
    let mut methods = graph.items[id]
        .children
        .iter()
        .map(|&it| graph.items[it].name());
    let has_method = methods.any(|name| error.subjects.contains(name));
    let is_spelt_out = error
        .missing_impls
        .iter()
        .any(|(of_trait, of_type)| *of_trait == header.trait_text && *of_type == header.type_text);
    // The first key word is the trait.
    let has_arguments = header.key_words.iter().skip(1).all(|word| has(word));

    Some(match (has_trait, has_type) {
        _ if is_spelt_out => Likeness::Exact,
        (false, true) if has_method => Likeness::Exact,
        (true, _) if has_arguments => Likeness::Named,
        (true, true) => Likeness::OfTraitAndType,
        (true, false) => Likeness::OfTrait,
        _ if error.is_mismatch && has_arguments && header.has_trait_arguments => {
            Likeness::OfArguments
        }
        _ if has_method || has_type => Likeness::Related,
        _ => return None,
    })
}
