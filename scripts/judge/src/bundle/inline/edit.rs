//! Edits lists of tokens. New code comes as source text, and goes in as ordinary tokens.
//!
//! An edit can change a list's length, so a caller walks its list from the end,
//! or adjusts its index.

use std::mem;
use std::ops::Range;

use super::tokens::{self, Token, TokenKind};

/// A list of more tokens than this is edited in parts.
const PART_LENGTH: usize = 500;

/// Applies `edit` to a list, in parts that end between items, and returns what it gives for each.
/// An edit moves all the tokens after it, so on a whole file many edits would take quadratic time.
pub fn in_parts<R>(tokens: &mut Vec<Token>, mut edit: impl FnMut(&mut Vec<Token>) -> R) -> Vec<R> {
    if tokens.len() <= PART_LENGTH {
        return vec![edit(tokens)];
    }
    let (mut part, mut results) = (Vec::new(), Vec::new());
    for mut token in mem::take(tokens) {
        if part.len() >= PART_LENGTH && starts_item(&part, &token) {
            part.push(Token::end());
            results.push(edit(&mut part));
            let comments = part.pop().map(|end| end.space).unwrap_or_default();
            token.space.insert_str(0, &comments);
            tokens.append(&mut part);
        }
        part.push(token);
    }
    results.push(edit(&mut part));
    tokens.append(&mut part);
    results
}

fn starts_item(before: &[Token], token: &Token) -> bool {
    let is_word = token.kind == TokenKind::Word && !token.is("as") && !token.is("else");
    before
        .last()
        .is_some_and(|last| last.is(";") || last.is("{"))
        && (is_word || token.is("#"))
}

/// Removes some tokens. What follows moves up to where they stood, and no comment is lost.
pub fn remove(tokens: &mut Vec<Token>, range: Range<usize>) {
    let space = mem::take(&mut tokens[range.start].space);
    let next = &mut tokens[range.end];
    if next.kind != TokenKind::End && !space.is_empty() || !space.trim().is_empty() {
        next.space = space + next.space.trim_start();
    }
    tokens.drain(range);
}

/// Removes an item with its doc comments, which would otherwise document whatever follows.
pub fn remove_item(tokens: &mut Vec<Token>, range: Range<usize>) {
    remove_doc_comments(&mut tokens[range.start]);
    remove(tokens, range);
}

/// Removes the doc comments before a token.
pub fn remove_doc_comments(token: &mut Token) {
    let mut rest = token.space.as_str();
    let mut kept = String::new();
    for comment in tokens::comments(rest).filter(|comment| tokens::is_doc_comment(comment)) {
        let (before, after) = rest.split_once(comment).unwrap_or((rest, ""));
        kept += before;
        rest = after.trim_start();
    }
    token.space = kept + rest;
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
