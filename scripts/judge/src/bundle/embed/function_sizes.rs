//! Measures how many of a submission's bytes each function takes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::assembly::unrepeated_length;
use super::entries::MAIN;
use super::lean;
use super::mangling::demangle;
use super::prune::{Pruned, Referent};
use super::sysroot::REPLACED;

pub struct FunctionSize {
    /// The function's path, as the user's own source would write it.
    pub path: String,
    /// The bytes of all the function's instances, and of the data that it is the first to use.
    pub bytes: usize,
    /// How many of those bytes are data, which no opt-level makes smaller.
    pub data: usize,
}

/// Returns the largest function first.
pub fn measure(pruned: &Pruned) -> Vec<FunctionSize> {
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
            if let Referent::Piece { index, .. } = reference.target {
                owners[index].get_or_insert_with(|| owner.clone());
            }
        }
        let bytes = piece.section.bytes.map(|bytes| &bytes[piece.range.clone()]);
        let bytes = bytes.map_or(0, unrepeated_length);
        let (all, data) = totals.entry(owner).or_insert((0, 0));
        *all += bytes;
        *data += if piece.section.is_code() { 0 } else { bytes };
    }
    let function_sizes = totals
        .into_iter()
        .map(|(path, (bytes, data))| FunctionSize { path, bytes, data });
    let mut function_sizes: Vec<FunctionSize> = function_sizes.collect();
    function_sizes.sort_by_key(|function| Reverse(function.bytes));
    function_sizes
}

fn name(symbol: &str) -> String {
    match symbol {
        MAIN => "main".to_owned(),
        _ => demangle(&symbol.replacen(char::from(REPLACED), "_", 1))
            .replace(lean::CRATE, "lean_std")
            .replace("submission::bundled::", "")
            .replace("submission::", ""),
    }
}
