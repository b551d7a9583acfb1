//! Says which functions take the room in a submission.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::assembly::unrepeated_length;
use super::object::MAIN;
use super::prune::{Pruned, Target};
use crate::base::mangling::readable;

pub struct Weight {
    /// The function's path, as the user's own source would write it.
    pub function: String,
    /// Those of all its instances, and of the data that it is the first to use.
    pub bytes: usize,
}

/// The heaviest first.
pub fn weigh(pruned: &Pruned) -> Vec<Weight> {
    let names = pruned
        .pieces
        .iter()
        .map(|piece| piece.section.function().map(name));
    let mut owners: Vec<Option<String>> = names.collect();
    let mut totals = BTreeMap::new();
    for (index, piece) in pruned.pieces.iter().enumerate() {
        let owner = owners[index]
            .clone()
            .unwrap_or(piece.section.name.to_owned());
        for reference in &piece.references {
            if let Target::Piece { index, .. } = reference.target {
                owners[index].get_or_insert_with(|| owner.clone());
            }
        }
        let bytes = piece.section.bytes.map(|bytes| &bytes[piece.range.clone()]);
        *totals.entry(owner).or_default() += bytes.map_or(0, unrepeated_length);
    }
    let weights = totals
        .into_iter()
        .map(|(function, bytes)| Weight { function, bytes });
    let mut weights: Vec<Weight> = weights.collect();
    weights.sort_by_key(|weight| Reverse(weight.bytes));
    weights
}

fn name(symbol: &str) -> String {
    match symbol {
        MAIN => "main".to_owned(),
        _ => readable(symbol)
            .replace("submission::bundled::", "")
            .replace("submission::", ""),
    }
}
