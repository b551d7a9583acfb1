//! Reading numbers and characters. Each has a short path that is inlined into the solution, and one
//! shared function of the window for all the rest: refills, rare spellings and errors.

use super::float::{self, Float};
use super::integer::{self, Magnitude, Range};
use super::window::{Window, CAPACITY};
use super::{Readable, Reader};
use crate::{cold_path, Result};

impl Reader {
    /// Reads an integer in `range`, in two's complement. `in_range` names that range. The short path
    /// takes up to `blocks` blocks of digits.
    #[inline(always)]
    pub(super) fn integer<M: Magnitude>(
        &mut self,
        range: Range<M>,
        blocks: usize,
        in_range: &str,
    ) -> Result<M> {
        let plain = self.parse_integer(|token| integer::parse_plain(token, range, blocks));
        Ok(match plain {
            Some(value) => value,
            None => {
                cold_path();
                self.with_window(|window| window.integer(range, in_range))?
            }
        })
    }

    /// Appends `count` integers, for which `items` has the capacity. `convert` makes one of a digit.
    #[inline]
    pub(super) fn integers<T: Readable>(
        &mut self,
        items: &mut Vec<T>,
        count: usize,
        convert: impl Fn(u16) -> T,
    ) -> Result {
        let mut slots = &mut items.spare_capacity_mut()[..count];
        while let [slot, rest @ ..] = slots {
            slot.write(self.read()?);
            let done = self.digits(rest, &convert);
            slots = &mut rest[done..];
        }
        // SAFETY: all of the slots have been written.
        unsafe { items.set_len(items.len() + count) };
        Ok(())
    }

    #[inline(always)]
    pub(super) fn float<F: Float>(&mut self) -> Result<F> {
        let plain = self.parse_token(|token| F::from_nearest(float::parse_plain(token)?));
        Ok(match plain {
            Some(value) => value,
            None => {
                cold_path();
                self.with_window(Window::float)?
            }
        })
    }

    #[inline(always)]
    pub(super) fn character(&mut self) -> Result<char> {
        match self.ascii_character()? {
            Some(byte) => Ok(byte.into()),
            None => self.with_window(Window::wide_character),
        }
    }
}

impl Window {
    #[cold]
    #[inline(never)]
    fn integer<M: Magnitude>(&mut self, range: Range<M>, in_range: &str) -> Result<M> {
        let length = self.find_token(CAPACITY)?;
        integer::parse_any(self.last(length), range, in_range).map_err(|what| self.expected(what))
    }

    #[cold]
    #[inline(never)]
    fn float<F: Float>(&mut self) -> Result<F> {
        let length = self.find_token(usize::MAX)?;
        F::parse_any(self.last(length)).ok_or_else(|| self.expected("a number"))
    }

    #[cold]
    #[inline(never)]
    fn wide_character(&mut self) -> Result<char> {
        let unread = self.unread();
        let Some(length) = unread.first().map(|first| first.leading_ones() as usize) else {
            return Err(self.expected("a character"));
        };
        if unread.len() < length && self.is_cut() {
            self.refill()?;
        }
        let bytes = self.unread().get(..length).unwrap_or_default();
        let text = std::str::from_utf8(bytes).unwrap_or_default();
        let Some(character) = text.chars().next() else {
            self.find_token(usize::MAX)?;
            return Err(self.expected("UTF-8 text"));
        };
        self.position = self.position.wrapping_add(length);
        Ok(character)
    }
}
