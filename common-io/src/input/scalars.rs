//! Reading numbers and characters. Each has a short path that is inlined into the solution, and one
//! shared function for all the rest: refills, rare spellings and errors.

use super::integer::{self, Magnitude, ParseError, Range};
use super::token::Token;
use super::window::{Wanted, CAPACITY};
use super::{float, Readable, Reader};
use crate::block::is_blank;
use crate::{sys, Result};

impl Reader {
    /// Reads an integer in `range`, in two's complement. `in_range` names that range.
    #[inline(always)]
    pub(super) fn integer<M: Magnitude>(&mut self, range: Range<M>, in_range: &str) -> Result<M> {
        if let Some(digit) = self.window.digit() {
            return Ok(u64::from(digit).into());
        }
        let parse = |token: Token| integer::parse_plain(token, range);
        match self.window.parse_near(Wanted::Integer, parse) {
            Some(value) => Ok(value),
            None => self.any_integer(range, in_range),
        }
    }

    #[cold]
    #[inline(never)]
    fn any_integer<M: Magnitude>(&mut self, range: Range<M>, in_range: &str) -> Result<M> {
        let length = self.window.find_token(CAPACITY)?;
        let what = match integer::parse_any(self.window.last(length), range) {
            // A longer token may have been cut off.
            Ok(value) if length < CAPACITY => return Ok(value),
            Err(ParseError::Malformed) => "an integer",
            _ => in_range,
        };
        Err(self.expected(what))
    }

    /// Reads integers into all of `slots`. `convert` makes one of a digit.
    #[inline]
    pub(super) fn integers<T: Readable>(
        &mut self,
        slots: &mut [T],
        convert: impl Fn(u16) -> T,
    ) -> Result {
        let mut done = 0;
        while let Some(slot) = slots.get_mut(done) {
            *slot = self.read()?;
            done += 1;
            done += self.window.digits(&mut slots[done..], &convert);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn float(&mut self) -> Result<f64> {
        match self.window.parse_near(Wanted::Any, float::parse_plain) {
            Some(value) => Ok(value),
            None => self.any_float(),
        }
    }

    #[cold]
    #[inline(never)]
    fn any_float(&mut self) -> Result<f64> {
        let length = self.window.find_token(usize::MAX)?;
        sys::parse_float(self.window.last(length)).ok_or_else(|| self.expected("a number"))
    }

    #[inline]
    pub(super) fn character(&mut self) -> Result<char> {
        self.at_end()?;
        match self.window.unread().first() {
            Some(&byte) if byte.is_ascii() => {
                self.consume(1);
                Ok(byte.into())
            }
            _ => self.wide_character(),
        }
    }

    #[inline(never)]
    fn wide_character(&mut self) -> Result<char> {
        let unread = self.window.unread();
        let Some(length) = unread.first().map(|first| first.leading_ones() as usize) else {
            return Err(self.expected("a character"));
        };
        // A window with no blank at its end has been cut, and perhaps inside this character.
        if unread.len() < length && !unread.iter().copied().any(is_blank) {
            self.window.refill()?;
        }
        let bytes = self.window.unread().get(..length).unwrap_or_default();
        let text = std::str::from_utf8(bytes).unwrap_or_default();
        let Some(character) = text.chars().next() else {
            self.token()?;
            return Err(self.expected("UTF-8 text"));
        };
        self.consume(length);
        Ok(character)
    }
}
