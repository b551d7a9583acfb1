//! Questions about many bytes of text at once. `sse2.rs` answers them sixteen bytes at a time, and
//! `words.rs` eight at a time on any processor.

#[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
mod sse2;
#[cfg(any(not(target_arch = "x86_64"), feature = "portable"))]
mod words;

#[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
pub use sse2::*;
#[cfg(any(not(target_arch = "x86_64"), feature = "portable"))]
pub use words::*;

use std::convert::TryInto;

pub const BLOCK: usize = 16;
/// The bytes that a `u64` has a bit for.
pub const SPAN: usize = 64;

pub type Block = [u8; BLOCK];
pub type Span = [u8; SPAN];

/// Space, and everything below it: tabs, line ends, and the Ctrl-Z that ends a DOS file.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

/// How many bytes come before the first line break, or before the end.
#[inline]
pub fn line_length(text: &[u8]) -> usize {
    let mut length = 0;
    while let Some(block) = first(&text[length..]) {
        if let Some(index) = find(block, b'\n') {
            return length + index;
        }
        length += BLOCK;
    }
    let rest = text[length..].iter();
    length + rest.take_while(|&&byte| byte != b'\n').count()
}

#[inline]
pub fn count_line_breaks(mut text: &[u8]) -> u64 {
    let mut count = 0;
    // A second loop for the bytes after the last span would be vectorised, and add 300 bytes to a C file.
    while let [byte, rest @ ..] = text {
        if let Some(span) = first(text) {
            count += line_breaks_in(span);
            text = &text[SPAN..];
        } else {
            count += u64::from(*byte == b'\n');
            text = rest;
        }
    }
    count
}

/// The first `N` bytes, if there are that many.
#[inline]
pub fn first<const N: usize>(text: &[u8]) -> Option<&[u8; N]> {
    text.get(..N)?.try_into().ok()
}

#[cfg(test)]
mod tests;
