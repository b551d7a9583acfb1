//! The patterns of [`Reader::scan`](crate::Reader::scan).

use crate::block::is_blank;
use crate::{Error, Result};

const PLACEHOLDER: &[u8] = b"{}";

/// A pattern is placeholders and *literals*, with any blanks between them.
pub struct Pattern<'a> {
    whole: &'a str,
    /// The part that has not been matched yet.
    rest: &'a [u8],
}

impl<'a> Pattern<'a> {
    pub fn new(whole: &'a str) -> Pattern<'a> {
        Pattern {
            whole,
            rest: whole.as_bytes(),
        }
    }

    /// Moves past the next literal, and returns it. It is empty before a placeholder and at the end.
    pub fn take_literal(&mut self) -> &'a [u8] {
        let (literal, rest) = split_literal(self.rest);
        self.rest = rest;
        literal
    }

    /// Moves past a placeholder, which must come next.
    pub fn take_placeholder(&mut self) -> Result {
        self.rest = self
            .rest
            .strip_prefix(PLACEHOLDER)
            .ok_or_else(|| self.misfit())?;
        Ok(())
    }

    /// Fails if a placeholder is left.
    pub fn finish(&self) -> Result {
        match self.rest {
            [] => Ok(()),
            _ => Err(self.misfit()),
        }
    }

    /// The literal that ends the value of the placeholder just taken. It is empty if only a blank does.
    pub fn terminator(&self, is_text: bool) -> &'a [u8] {
        let (literal, _) = split_literal(self.rest);
        // `{} and {}` must not cut "Sandy" short.
        let is_own_word =
            literal.first().is_some_and(u8::is_ascii_alphanumeric) && is_blank(self.rest[0]);
        if is_text && is_own_word {
            return &[];
        }
        literal
    }

    #[cold]
    fn misfit(&self) -> Error {
        Error::new((
            "the pattern \"",
            self.whole,
            "\" needs one {} for each value",
        ))
    }
}

/// Whether `terminator` starts at the start of `text`. Punctuation counts as soon as the rest of the token
/// is a start of it, because blanks may come before each of its characters.
pub fn starts_terminator(text: &[u8], terminator: &[u8]) -> bool {
    let agreeing = text
        .iter()
        .zip(terminator)
        .take_while(|(a, b)| a == b)
        .count();
    let ends_token = text.get(agreeing).is_some_and(|&byte| is_blank(byte));
    agreeing > 0 && (agreeing == terminator.len() || ends_token && text[0].is_ascii_punctuation())
}

/// The literal after any blanks at the start of `pattern`, and what follows that literal.
fn split_literal(mut pattern: &[u8]) -> (&[u8], &[u8]) {
    while let [0..=b' ', rest @ ..] = pattern {
        pattern = rest;
    }
    let mut length = 0;
    while !matches!(pattern[length..], [] | [0..=b' ', ..] | [b'{', b'}', ..]) {
        length += 1;
    }
    pattern.split_at(length)
}
