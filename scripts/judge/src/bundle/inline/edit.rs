//! Edits lists of tokens. New code comes as source text, and goes in as ordinary tokens.
//!
//! An edit can change a list's length, so a caller walks its list from the end,
//! or adjusts its index.

use std::mem;
use std::ops::Range;

use super::tokens::{self, Token, TokenKind};

/// Removes some tokens. What follows moves up to where they stood, and no comment is lost.
pub fn remove(tokens: &mut Vec<Token>, range: Range<usize>) {
    let space = mem::take(&mut tokens[range.start].space);
    let next = &mut tokens[range.end];
    if next.kind != TokenKind::End && !space.is_empty() || !space.trim().is_empty() {
        next.space = space + next.space.trim_start();
    }
    tokens.drain(range);
}

/// Replaces some tokens by those of `source`.
pub fn replace(tokens: &mut Vec<Token>, range: Range<usize>, source: &str) {
    let first = &tokens[range.start];
    let mut new = tokens::generated(&first.space, source);
    new[0].location.clone_from(&first.location);
    tokens.splice(range, new);
}

/// Puts `source` before the word at `index`.
pub fn prefix(tokens: &mut Vec<Token>, index: usize, source: &str) {
    let joined = format!("{source}{}", tokens[index].text);
    replace(tokens, index..index + 1, &joined);
}

/// Puts `source` around the tokens in `range`, which go first within its last brackets.
pub fn wrap(tokens: &mut Vec<Token>, range: Range<usize>, source: &str) {
    let mut new = tokens::generated(&tokens[range.start].space, source);
    let (start, last) = (range.start, new.len() - 1);
    tokens[start].space.clone_from(&new[last].inner[0].space);
    new[last].inner.splice(0..0, tokens.drain(range));
    tokens.splice(start..start, new);
}

/// Source that stops the compiler, unless a condition on the target rules it out.
pub fn compile_error(reason: &str) -> String {
    format!("compile_error!({:?})", format!("cannot inline {reason}"))
}
