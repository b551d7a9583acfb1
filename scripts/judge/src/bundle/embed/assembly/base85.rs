//! Writes bytes as base-85 text, with the assembler macros that decode it.

use super::{join, Fragment};

/// From this length on, a run of one byte is shorter as `.fill`.
pub const MIN_REPEAT: usize = 16;
pub const BASE: i64 = 85;

/// The digits are the characters from `(` to `~`, but for `<`, which a form may take for HTML, and `\`.
/// This gives the value of the one in `V`. A comparison that holds is -1.
pub const VALUE: &str = r"\V+(\V>60)+(\V>92)-40";

/// Calls the macro `S` with each character of `text`, as a character constant.
///
/// gas would read `'\c'` as an escape, so that stays in a string until `c` is replaced. Up to 2.33 at least, it
/// cuts off what grows when a constant becomes a number, and the blanks leave room for that.
pub fn for_each_digit(text: &str) -> String {
    format!(".irpc c,\"{text}\"\nS \"'\\c'  \"\n.endr\n")
}

/// The macro `B` turns text into bytes. Five digits make a number of four bytes, and the last group may be
/// shorter. `.v` holds a group's value, and `.n` counts its digits after the first.
pub fn write(fragments: &[Fragment]) -> String {
    let digits = for_each_digit(r"\s");
    let decoder = format!(
        ".macro S V\n.if .n>3;.long .v;.v=0;.n=-1;.endif;.v=.v*{BASE}+{VALUE};.n=.n+1\n.endm\n\
         .macro B s\n.v=0;.n=-1\n{digits}.fill 1,.n,.v\n.endm\n"
    );
    decoder + &join(fragments, "B", "\"", |bytes| encode(bytes))
}

fn encode(bytes: &[u8]) -> String {
    let mut text = String::new();
    for group in bytes.chunks(4) {
        let value = group
            .iter()
            .rfold(0, |sum, &byte| sum << 8 | i64::from(byte));
        let places = (0..=group.len() as u32).rev();
        text.extend(places.map(|place| digit(value / BASE.pow(place) % BASE)));
    }
    text
}

pub fn digit(value: i64) -> char {
    let code = b'(' + value as u8;
    let code = code + u8::from(code >= b'<');
    char::from(code + u8::from(code >= b'\\'))
}
