//! Finds the dropped items that rustc's errors miss.
//!
//! The program has no code from `impl Default for Big`, so that is dropped. But a call of
//! `fn fill<T: Default>` needs it to meet the bound, and rustc says:
//!
//! ```text
//! error[E0277]: the trait bound `Big: Default` is not satisfied
//! ```
//!
//! Of the dropped items, that impl is the one whose names the error quotes best, so it comes back.

use std::collections::HashSet;

use super::diagnostic::Diagnostic;
use super::graph::Graph;
use super::items::ItemId;

/// How much of an item an error quotes, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    /// An impl's type, or one of its methods.
    Part,
    /// An impl's trait.
    Trait,
    /// An impl's trait and type, but perhaps not their arguments.
    TraitAndType,
    /// A function's name, or every name in an impl's header.
    Names,
    /// A method with its type, or an impl's trait and type as they are written.
    Exact,
}

/// For each error and each list of `candidates`, those that it quotes best.
pub fn missed_items(
    graph: &Graph,
    candidates: &[Vec<ItemId>],
    errors: &[Diagnostic],
) -> Vec<ItemId> {
    let mut missed = Vec::new();
    let errors: HashSet<&Diagnostic> = errors.iter().collect();
    for error in errors {
        for candidates in candidates {
            let matches: Vec<(Match, ItemId)> = candidates
                .iter()
                .filter_map(|&id| Some((match_of(graph, id, error)?, id)))
                .collect();
            let best = matches.iter().map(|&(quality, _)| quality).max();
            missed.extend(
                matches
                    .into_iter()
                    .filter(|&(quality, _)| Some(quality) == best),
            );
        }
    }
    // One missing item often causes other errors too, so guesses wait until nothing else is left.
    if missed.iter().any(|&(quality, _)| quality >= Match::Names) {
        missed.retain(|&(quality, _)| quality >= Match::Names);
    }
    missed.into_iter().map(|(_, id)| id).collect()
}

fn match_of(graph: &Graph, id: ItemId, error: &Diagnostic) -> Option<Match> {
    let (item, has) = (&graph.items[id], |word: &str| error.words.contains(word));
    let Some(header) = graph.headers.get(&id) else {
        let has_owner = graph
            .headers
            .get(&item.parent)
            .is_some_and(|owner| has(owner.type_name));
        return error.quotes.contains(item.name()).then_some(if has_owner {
            Match::Exact
        } else {
            Match::Names
        });
    };
    let (has_trait, has_type) = (header.trait_name.is_some_and(has), has(header.type_name));
    let has_method = item
        .children
        .iter()
        .any(|&member| error.quotes.contains(graph.items[member].name()));
    let is_spelt_out =
        error.quotes.contains(&header.trait_text) && error.quotes.contains(&header.type_text);
    Some(match (has_trait, has_type) {
        _ if is_spelt_out => Match::Exact,
        (false, true) if has_method => Match::Exact,
        (true, _) if header.key_words.iter().all(|word| has(word)) => Match::Names,
        (true, true) => Match::TraitAndType,
        (true, false) => Match::Trait,
        _ if has_method || has_type => Match::Part,
        _ => return None,
    })
}
