//! Finding tokens.
//!
//! Looking for each token's end would make every read wait for the one before. So the blanks of a
//! whole span are noted as bits, and the next several tokens cost a shift each. Single digits are so
//! cheap that even this would be most of the work, so a run of them is checked once, in blocks.

use std::num::NonZeroU64;

use super::{array, Token, Window};
use crate::block::{self, is_blank, BLOCK};
use crate::Result;

/// How far a run of digits is checked, in bytes. The work is wasted if they are not read as integers.
const MAX_RUN: usize = 2048;

/// What is known of the bytes from `position` on. At most one of the two fields holds a token.
pub struct Ahead {
    /// Bit `i` is set if there is a blank `i` bytes on, as far as is known, and never past `end`.
    blanks: u64,
    /// Up to here, and never past `end`, each blank is followed by one digit and then a blank.
    digits_end: usize,
}

impl Ahead {
    pub const UNKNOWN: Ahead = Ahead {
        blanks: 0,
        digits_end: 0,
    };
}

/// What a token is read as. Only integers gain from a run of digits.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Any,
    Integer,
}

impl Window {
    /// Whether the input is known to have another token, without a search or a refill.
    #[inline]
    pub fn sees_token(&self) -> bool {
        first_token(self.ahead.blanks).is_some()
            || self.unread().get(1).is_some_and(|&byte| !is_blank(byte))
    }

    /// Consumes the next token, if it belongs to a run of single digits.
    #[inline]
    pub fn digit(&mut self) -> Option<u8> {
        (self.position < self.ahead.digits_end).then(|| {
            self.position += 2;
            // SAFETY: `position <= digits_end <= end`.
            unsafe { self.buffer.get_unchecked(self.position - 1) & 0xf }
        })
    }

    /// Consumes tokens of a run of single digits into `slots`, by whole blocks. Returns their number.
    #[inline]
    pub fn digits<T>(&mut self, slots: &mut [T], convert: impl Fn(u16) -> T) -> usize {
        if self.position >= self.ahead.digits_end {
            return 0;
        }
        let blocks = self.buffer[self.position..self.ahead.digits_end].chunks_exact(BLOCK);
        let mut count = 0;
        for (block, slots) in blocks.zip(slots.chunks_exact_mut(BLOCK / 2)) {
            let block = block.try_into().expect("the chunk is a block");
            for (slot, digit) in slots.iter_mut().zip(block::spaced_digits(block)) {
                *slot = convert(digit);
            }
            count += BLOCK / 2;
        }
        self.position += 2 * count;
        count
    }

    /// Consumes blanks and a token, and returns what `parse` makes of the token. If `parse` fails,
    /// or the token's end is not within the span, nothing is consumed.
    #[inline(always)]
    pub fn parse_near<T>(
        &mut self,
        wanted: Wanted,
        parse: impl FnOnce(Token) -> Option<T>,
    ) -> Option<T> {
        let (position, mut blanks) = (self.position, self.ahead.blanks);
        let (start, end) = first_token(blanks).or_else(|| {
            blanks = self.look_ahead(wanted);
            first_token(blanks)
        })?;
        // SAFETY: the token lies between `LEAD` and `filled`.
        let value = parse(unsafe { Token::new(&self.buffer, position + start, end - start) })?;
        (self.position, self.ahead.blanks) = (position + end, blanks >> end);
        Some(value)
    }

    /// The blanks of the next span, or only those of its first token if that starts a run of digits.
    #[inline(never)]
    fn look_ahead(&mut self, wanted: Wanted) -> u64 {
        if self.position == self.end {
            return 0;
        }
        // SAFETY: `position + SPAN <= buffer.len()`.
        let blanks = block::blanks(unsafe { array(&self.buffer, self.position) });
        self.ahead.digits_end = 0;
        // A run starts with blanks and other bytes in turn.
        if wanted == Wanted::Any || blanks as u32 != 0x5555_5555 {
            return blanks;
        }
        let mut end = self.position;
        while end < self.position + MAX_RUN {
            // SAFETY: `end` is the place of a blank, so it is at most `filled`.
            if !block::is_spaced_digits(unsafe { array(&self.buffer, end + 1) }) {
                break;
            }
            end += BLOCK;
        }
        self.ahead.digits_end = end;
        match end > self.position {
            true => 0b101,
            false => blanks,
        }
    }

    /// Consumes blanks and a token however far they go, and returns the token's length. A token of
    /// `longest` bytes or more may be cut off.
    #[cold]
    #[inline(never)]
    pub fn find_token(&mut self, longest: usize) -> Result<usize> {
        // At the end of input, the blank at `end` makes the token empty.
        self.skip_blanks()?;
        let mut length = 0;
        loop {
            // SAFETY: the span starts by `end`.
            let blanks = block::blanks(unsafe { array(&self.buffer, self.position + length) });
            length += blanks.trailing_zeros() as usize;
            if blanks != 0 {
                break;
            }
            if length > self.unread().len() {
                length = self.unread().len();
                if length >= longest {
                    break;
                }
                self.refill()?;
            }
        }
        self.position += length;
        Ok(length)
    }
}

/// Where the first token starts and ends, if `blanks` has its end.
#[inline]
fn first_token(blanks: u64) -> Option<(usize, usize)> {
    // Adding one carries through the leading blanks, and stops at the token's first byte.
    let start = blanks.wrapping_add(1);
    let end = NonZeroU64::new(blanks & start)?;
    // SAFETY: `start` has all the bits that `end` has.
    let start = unsafe { NonZeroU64::new_unchecked(start) };
    Some((
        start.trailing_zeros() as usize,
        end.trailing_zeros() as usize,
    ))
}
