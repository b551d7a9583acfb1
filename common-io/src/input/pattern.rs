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
            .ok_or_else(|| self.wrong_count())?;
        Ok(())
    }

    /// Fails if a placeholder is left.
    pub fn finish(&self) -> Result {
        match self.rest {
            [] => Ok(()),
            _ => Err(self.wrong_count()),
        }
    }

    /// What ends the value of the placeholder just taken, apart from a blank.
    pub fn terminator(&self, kind: Kind) -> Terminator<'a> {
        let (literal, _) = split_literal(self.rest);
        let is_word = literal.first().is_some_and(u8::is_ascii_alphanumeric);
        match kind {
            Kind::Number if self.rest.starts_with(PLACEHOLDER) => Terminator::NonDigit,
            // `{} and {}` must not cut "Sandy" short.
            Kind::Text | Kind::Other if is_word && is_blank(self.rest[0]) => {
                Terminator::Literal(&[])
            }
            _ => Terminator::Literal(literal),
        }
    }

    #[cold]
    fn wrong_count(&self) -> Error {
        Error::new((
            "the pattern \"",
            self.whole,
            "\" needs one {} for each value",
        ))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number,
    Text,
    /// A type of the user's own may start with a sign like a number, and have letters like text.
    Other,
}

pub enum Terminator<'a> {
    /// An empty literal ends no value.
    Literal(&'a [u8]),
    /// Any byte but a digit or a point ends a number that another value follows directly, as in `1+2`.
    NonDigit,
}

impl Terminator<'_> {
    /// How many bytes [`starts`](Self::starts) needs to see.
    pub fn length(&self) -> usize {
        match self {
            Terminator::Literal(literal) => literal.len().max(1),
            Terminator::NonDigit => 1,
        }
    }

    /// Whether a value ends where `text` starts.
    pub fn starts(&self, text: &[u8]) -> bool {
        let is_blank_at = |index: usize| text.get(index).map_or(true, |&byte| is_blank(byte));
        let Terminator::Literal(literal) = *self else {
            return !matches!(text, [b'0'..=b'9' | b'.', ..]);
        };
        let agreeing = text.iter().zip(literal).take_while(|(a, b)| a == b).count();
        match agreeing {
            0 => is_blank_at(0),
            // The input may have blanks inside punctuation, as `), (` has for `),(`.
            _ => {
                agreeing == literal.len() || is_blank_at(agreeing) && text[0].is_ascii_punctuation()
            }
        }
    }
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
