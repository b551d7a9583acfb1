//! Measures each function and each piece of data in embedded code.

use super::assembly::unrepeated_length;
use super::entries::MAIN;
use super::mangling::demangle;
use super::prune::{Piece, Pruned, Referent};
use super::sysroot::REPLACED;

pub struct Part {
    /// The path of the function or the static. A constant has none.
    pub path: Option<String>,
    pub is_code: bool,
    pub bytes: usize,
    /// The index of the first part that refers to this one, which is an earlier one. An entry point has none.
    pub referrer: Option<usize>,
}

pub fn measure(pruned: &Pruned) -> Vec<Part> {
    let mut parts: Vec<Part> = pruned.pieces.iter().map(part).collect();
    for (referrer, piece) in pruned.pieces.iter().enumerate() {
        for reference in &piece.references {
            match reference.target {
                Referent::Piece { index, .. } if index > referrer => {
                    _ = parts[index].referrer.get_or_insert(referrer)
                }
                _ => {}
            }
        }
    }
    parts
}

fn part(Piece { section, range, .. }: &Piece) -> Part {
    // A static's section is named after it, as in `.rodata._RNvCs1_10submission6DIGITS`.
    let static_symbol = || Some(&section.name[section.name.find("_R")?..]);
    let path = |symbol: &str| match symbol {
        MAIN => "submission::main".to_owned(),
        _ => demangle(&symbol.replacen(char::from(REPLACED), "_", 1)),
    };
    let bytes = section.bytes.map(|bytes| &bytes[range.clone()]);
    Part {
        path: section.function().or_else(static_symbol).map(path),
        is_code: section.is_code(),
        bytes: bytes.map_or(0, unrepeated_length),
        referrer: None,
    }
}
