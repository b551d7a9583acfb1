//! Reading numbers and characters. Each has a fast path that is inlined into the solution, and one
//! shared function of the buffer for all the rest: refills, rare spellings and errors.

use super::buffer::{InputBuffer, CAPACITY};
use super::float::{self, Float};
use super::integer::{self, Integer, Magnitude, Range};
use super::{Readable, Reader};
use crate::block::{self, BLOCK};
use crate::raw::Slots;
use crate::{cold_path, Result};

impl Reader {
    #[inline(always)]
    pub(super) fn integer<T: Integer>(&mut self) -> Result<T> {
        let plain = self
            .cursor
            .parse_integer(|token| integer::parse_plain(token, T::RANGE, T::BLOCKS));
        Ok(T::truncate(match plain {
            Some(value) => value,
            None => {
                cold_path();
                self.cursor
                    .with_buffer(|buffer| buffer.integer(T::RANGE, T::IN_RANGE))?
            }
        }))
    }

    /// Appends `count` integers, and takes a run of single digits a block at a time.
    #[inline]
    pub(super) fn integers<T: Integer + Readable>(
        &mut self,
        items: &mut Vec<T>,
        count: usize,
    ) -> Result {
        Slots::append_to(items, count, |slots| {
            slots.push([self.read()?]);
            self.cursor.parse_run(|run| parse_digits(run, slots));
            Ok(())
        })
    }

    #[inline(always)]
    pub(super) fn float<F: Float>(&mut self) -> Result<F> {
        let plain = self
            .cursor
            .parse_token(|token| F::from_nearest(float::parse_plain(token)?));
        Ok(match plain {
            Some(value) => value,
            None => {
                cold_path();
                self.cursor.with_buffer(InputBuffer::float)?
            }
        })
    }

    #[inline(always)]
    pub(super) fn character(&mut self) -> Result<char> {
        match self.cursor.ascii_character()? {
            Some(byte) => Ok(byte.into()),
            None => self.cursor.with_buffer(InputBuffer::wide_character),
        }
    }
}

/// Fills `slots` from the whole blocks of a run such as ` 1 2 3`. Returns the number of digits.
#[inline]
fn parse_digits<T: Integer>(run: &[u8], slots: &mut Slots<T>) -> usize {
    let mut count = 0;
    while let Some(text) = block::first(&run[2 * count..]).filter(|_| slots.free() >= BLOCK / 2) {
        slots.push(block::spaced_digits(text).map(|digit| T::truncate(u64::from(digit).into())));
        count += BLOCK / 2;
    }
    count
}

impl InputBuffer {
    #[cold]
    #[inline(never)]
    fn integer<M: Magnitude>(&mut self, range: Range<M>, in_range: &str) -> Result<M> {
        integer::parse_any(self.take_token(CAPACITY)?, range, in_range)
            .map_err(|what| self.expected(what))
    }

    #[cold]
    #[inline(never)]
    fn float<F: Float>(&mut self) -> Result<F> {
        F::parse_any(self.take_token(usize::MAX)?).ok_or_else(|| self.expected("a number"))
    }

    #[cold]
    #[inline(never)]
    fn wide_character(&mut self) -> Result<char> {
        let unread = self.bytes.unread();
        let Some(length) = unread.first().map(|first| first.leading_ones() as usize) else {
            return Err(self.expected("a character"));
        };
        if unread.len() < length && self.is_cut() {
            self.refill()?;
        }
        let bytes = self.bytes.unread().get(..length).unwrap_or_default();
        let text = std::str::from_utf8(bytes).unwrap_or_default();
        let Some(character) = text.chars().next() else {
            self.take_token(usize::MAX)?;
            return Err(self.expected("UTF-8 text"));
        };
        self.bytes.consume(length);
        Ok(character)
    }
}
