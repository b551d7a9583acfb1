//! Finds the program that a pruned crate must equal, even if the whole crate does not compile.
//!
//! A library may have a function that calls a procedural macro, and that nothing names. Only such items
//! are left out of the baseline, so that it does not share the other guesses of the search.

use super::compiled::{compile, Compiled};
use super::diagnostic::Diagnostic;
use super::evidence::Evidence;
use super::graph::Graph;
use super::ir::ProgramIr;
use super::items::{Item, ItemId, Kind};
use super::{emit, reach};
use crate::base::Result;
use crate::bundle::inline::JoinedCrate;
use crate::bundle::probe::Probe;

/// An item that goes breaks those that name it, which go in the next round.
const MAX_ROUNDS: usize = 30;

pub enum Baseline {
    Whole(ProgramIr),
    /// What is left without the broken items, and for each item whether it stays.
    Part(Compiled, Vec<bool>),
}

impl Baseline {
    /// Compiles `whole` without the unreached items that have errors. A reached item always stays, so its
    /// errors are in the result.
    pub fn of(whole: &JoinedCrate, probes: &[Probe]) -> Result<Baseline> {
        let mut compiled = match compile(probes, whole)? {
            Ok(program) => return Ok(Baseline::Whole(program)),
            errors => errors,
        };
        let graph = Graph::new(whole);
        let is_named = reach::reach(&graph, &Evidence::of_use(&graph, None));
        let mut is_kept = vec![true; graph.items.len()];
        for _ in 0..MAX_ROUNDS {
            let Err(errors) = &compiled else { break };
            let broken = errors
                .iter()
                .flat_map(|error| items_of(error, &graph.items));
            let broken: Vec<ItemId> = broken.filter(|&id| is_kept[id] && !is_named[id]).collect();
            if broken.is_empty() {
                break;
            }
            broken.into_iter().for_each(|id| is_kept[id] = false);
            compiled = compile(probes, &emit::emit(whole, &graph.items, &is_kept))?;
        }
        Ok(Baseline::Part(compiled, is_kept))
    }

    pub fn compiles(&self) -> bool {
        !matches!(self, Baseline::Part(Err(_), _))
    }
}

/// The innermost item at the line of `error`. In a `use`, those are the imports that the error names.
fn items_of(error: &Diagnostic, items: &[Item]) -> Vec<ItemId> {
    let has_line = |item: &Item| {
        item.kind != Kind::Import
            && item
                .probe_lines()
                .is_some_and(|lines| lines.contains(&error.line))
    };
    let is_quoted = |&id: &ItemId| {
        items[id]
            .path
            .iter()
            .any(|&word| error.words.contains(word))
    };
    match items.iter().rposition(has_line) {
        Some(id) if items[id].kind == Kind::Use => items[id]
            .children
            .iter()
            .copied()
            .filter(is_quoted)
            .collect(),
        found => found.into_iter().collect(),
    }
}
