//! Finds the dropped items whose absence causes rustc's errors.
//!
//! The program has no code from `impl Default for Big`, so that is dropped. But a call of
//! `fn fill<T: Default>` needs it to meet the bound, and rustc says:
//!
//! ```text
//! error[E0277]: the trait bound `Big: Default` is not satisfied
//! ```
//!
//! The error quotes both names in that impl's header, so the impl comes back.

use super::diagnostic::Diagnostic;
use super::graph::Graph;
use super::items::ItemId;

/// How much of an item an error quotes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    /// An impl's trait, its type, or one of its methods.
    Part,
    /// An impl's trait and type, but perhaps not their arguments.
    TraitAndType,
    /// A function's name, an impl's whole header, or its type with one of its methods.
    Whole,
}

/// The `candidates` that the errors quote best. One missing item often causes other errors too, so a
/// weaker match counts only once there is no stronger one.
pub fn missed_items(graph: &Graph, candidates: &[ItemId], errors: &[Diagnostic]) -> Vec<ItemId> {
    let best_match = |id: ItemId| {
        errors
            .iter()
            .filter_map(|error| match_of(graph, id, error))
            .max()
    };
    let matches: Vec<(Match, ItemId)> = candidates
        .iter()
        .filter_map(|&id| Some((best_match(id)?, id)))
        .collect();
    let best = matches.iter().map(|&(quality, _)| quality).max();
    matches
        .into_iter()
        .filter(|&(quality, _)| Some(quality) == best)
        .map(|(_, id)| id)
        .collect()
}

fn match_of(graph: &Graph, id: ItemId, error: &Diagnostic) -> Option<Match> {
    let is_quoted = |id: ItemId| error.quotes.contains(graph.items[id].name());
    let Some(header) = graph.headers.get(&id) else {
        return is_quoted(id).then_some(Match::Whole);
    };
    let has = |word: &str| error.words.contains(word);
    let (has_trait, has_type) = (header.trait_name.is_some_and(has), has(header.type_name));
    let has_method = graph.items[id].children.iter().copied().any(is_quoted);
    let is_spelt_out =
        error.quotes.contains(&header.trait_text) && error.quotes.contains(&header.type_text);
    let has_header = has_trait && header.key_words.iter().all(|word| has(word));
    if is_spelt_out || has_header || has_type && has_method && !has_trait {
        Some(Match::Whole)
    } else if has_trait && has_type {
        Some(Match::TraitAndType)
    } else {
        (has_trait || has_type || has_method).then_some(Match::Part)
    }
}
