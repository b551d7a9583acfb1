//! Writes bytes as base-64 text, with the assembler macro that decodes it.

use super::{digit, join, Fragment, ALPHABET};

/// From this length on, a run of one byte is shorter as `.fill`.
pub const MIN_REPEAT: usize = 16;

/// Gives each character `c` its value as the symbol `.L_c`, and defines the macro `B`, which turns
/// base-64 text into bytes. `.Lv` holds the latest bits, and `.Ln` how many there are beyond a byte.
/// That starts at -14, so that the text's first character is dropped: it is there to be a letter,
/// because clang would read a leading digit as a number.
const DECODER: &str = r".Lv=0
.irpc c,ALPHABET
.L_\c=.Lv
.Lv=.Lv+1
.endr
.macro B s
.Ln=-14
.irpc c,\s
.Lv=.Lv%64*64+.L_\c
.Ln=.Ln+6
.if .Ln>=0
.byte .Lv>>.Ln&255
.Ln=.Ln-8
.endif
.endr
.endm
";

pub fn write(fragments: &[Fragment]) -> String {
    DECODER.replace("ALPHABET", ALPHABET) + &join(fragments, "B", encode)
}

fn encode(bytes: &[u8]) -> String {
    let mut text = String::from("A");
    for group in bytes.chunks(3) {
        let bits = (0..3).fold(0, |bits, index| {
            bits << 8 | usize::from(*group.get(index).unwrap_or(&0))
        });
        text.extend((0..=group.len()).map(|index| digit(bits >> (18 - 6 * index) & 63)));
    }
    text
}
