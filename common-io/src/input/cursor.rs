//! The reader's place in its window, and the fast paths that move it.
//!
//! The compiler keeps a struct in registers only while no call gets a pointer to it. So all that is
//! here is inlined into the solution, and all that is out of line belongs to the [`Window`], which is
//! on the heap.

use std::convert::TryInto;
use std::mem::MaybeUninit;
use std::num::NonZeroU64;

use super::token::Token;
use super::window::{Ahead, Window};
use super::Reader;
use crate::block::{self, is_blank, BLOCK};
use crate::buffer::between;
use crate::{cold_path, Result};

impl Reader {
    /// Lets `call` move through the window.
    #[inline(always)]
    pub(super) fn with_window<T>(&mut self, call: impl FnOnce(&mut Window) -> T) -> T {
        /// Takes the position back when it is dropped, even if a source panics.
        struct Guard<'a>(&'a mut Reader);

        impl Drop for Guard<'_> {
            #[inline(always)]
            fn drop(&mut self) {
                self.0.position = self.0.window.position;
                self.0.ahead = Ahead::UNKNOWN;
            }
        }

        self.window.position = self.position;
        call(&mut Guard(self).0.window)
    }

    /// As [`with_window`](Self::with_window), for a call that may return a part of the input.
    #[inline(always)]
    pub(super) fn borrow_from_window<T: ?Sized>(
        &mut self,
        call: impl FnOnce(&mut Window) -> Result<Option<&T>>,
    ) -> Result<Option<&T>> {
        let part = self.with_window(|window| call(window).map(|part| Some(part? as *const T)))?;
        // SAFETY: the part is in the window's buffer, which cannot change while `self` is borrowed.
        Ok(part.map(|part| unsafe { &*part }))
    }

    #[cfg_attr(not(optsize), inline(always))]
    #[cfg_attr(optsize, inline(never))]
    pub(super) fn refill(&mut self) -> Result {
        self.with_window(Window::refill)
    }

    #[inline]
    pub(super) fn unread(&self) -> &[u8] {
        // SAFETY: `position <= end`.
        unsafe { between(self.position, self.window.end) }
    }

    /// Moves on to a token. The window is then empty only at the end of input.
    #[inline]
    pub(super) fn skip_blanks(&mut self) -> Result {
        // The edges stay right, but a run of digits can go on only from the end of a token.
        self.ahead.span = self.ahead.span.min(self.position);
        while matches!(self.fill_buf()?, &[byte, ..] if is_blank(byte)) {
            self.position = self.position.wrapping_add(1);
        }
        Ok(())
    }

    /// Whether the input is known to have another token, without a search or a refill.
    #[inline]
    pub(super) fn sees_token(&self) -> bool {
        // Two bytes are enough to see past CRLF.
        self.edges_from_token_end().is_some()
            || matches!(self.unread(), &[_, a, b, ..] if !is_blank(a.max(b)))
    }

    /// Consumes blanks and a token. At the end of input, the token is empty unless it `is_required`.
    #[inline(always)]
    pub(super) fn next_token(&mut self, is_required: bool) -> Result<&[u8]> {
        let length = match self.parse_token(|token| Some(token.length)) {
            Some(length) => length,
            None => self.with_window(|window| window.token_length(is_required))?,
        };
        // SAFETY: the token has just been consumed.
        Ok(unsafe { between(self.position.sub(length), self.position) })
    }

    /// Consumes blanks and a character, if that is ASCII.
    #[inline(always)]
    pub(super) fn ascii_character(&mut self) -> Result<Option<u8>> {
        if let Some(byte) = self.ascii_byte() {
            return Ok(Some(byte));
        }
        self.skip_blanks()?;
        let Ahead { span, edges } = self.ahead;
        let byte = self.ascii_byte();
        // If the character was a whole token, as in `Q 1 5`, the edges after its own are still right.
        if byte.is_some() && self.unread().first().is_some_and(|&next| is_blank(next)) {
            let edges = without_lowest(without_lowest(edges));
            self.ahead = Ahead { span, edges };
        }
        Ok(byte)
    }

    /// Consumes the next byte, if it is ASCII and not blank.
    #[inline(always)]
    fn ascii_byte(&mut self) -> Option<u8> {
        let &[byte @ 0x21..=0x7f, ..] = self.unread() else {
            return None;
        };
        self.position = self.position.wrapping_add(1);
        self.ahead = Ahead::UNKNOWN;
        Some(byte)
    }

    /// Consumes blanks and a token, and returns what `parse` makes of the token. If `parse` fails,
    /// or the token's end is not within a span, nothing is consumed.
    #[inline(always)]
    pub(super) fn parse_token<T>(&mut self, parse: impl FnOnce(&Token) -> Option<T>) -> Option<T> {
        let edges = self.edges_from_token_end();
        let edges = edges.or_else(|| self.look_ahead(false))?;
        self.parse_first_token(edges, parse)
    }

    /// As [`parse_token`](Self::parse_token), but a digit of a run needs no parsing.
    #[inline(always)]
    pub(super) fn parse_integer<T: From<u64>>(
        &mut self,
        parse: impl FnOnce(&Token) -> Option<T>,
    ) -> Option<T> {
        if !self.is_in_run() {
            let edges = self.edges_from_token_end();
            if let Some(edges) = edges.or_else(|| self.look_ahead(true)) {
                return self.parse_first_token(edges, parse);
            }
            if !self.is_in_run() {
                return None;
            }
        }
        self.position = self.position.wrapping_add(self.window.stride);
        // SAFETY: the run had another digit.
        Some(u64::from(unsafe { *self.position.sub(1) } & 0xf).into())
    }

    /// Consumes digits of a run into `slots`, by whole blocks. Returns their number.
    #[inline]
    pub(super) fn digits<T>(
        &mut self,
        slots: &mut [MaybeUninit<T>],
        convert: impl Fn(u16) -> T,
    ) -> usize {
        if !self.is_in_run() || self.window.stride != 2 {
            return 0;
        }
        // One call takes a long run, so the compiler should favour other input.
        cold_path();
        // SAFETY: the run is in the window.
        let blocks = unsafe { between(self.position, self.ahead.span) }.chunks_exact(BLOCK);
        let mut count = 0;
        for (block, slots) in blocks.zip(slots.chunks_exact_mut(BLOCK / 2)) {
            let block = block.try_into().expect("the chunk is a block");
            for (slot, digit) in slots.iter_mut().zip(block::spaced_digits(block)) {
                slot.write(convert(digit));
            }
            count += BLOCK / 2;
        }
        self.position = self.position.wrapping_add(2 * count);
        count
    }

    #[inline]
    fn is_in_run(&self) -> bool {
        !cfg!(minsize) && self.position < self.ahead.span
    }

    /// The known edges without the next token's start. If any is left, the lowest is that token's end.
    #[inline]
    fn edges_from_token_end(&self) -> Option<NonZeroU64> {
        NonZeroU64::new(without_lowest(self.ahead.edges))
    }

    #[inline(always)]
    fn look_ahead(&mut self, seeks_run: bool) -> Option<NonZeroU64> {
        cold_path();
        // SAFETY: `position` is in the window.
        self.ahead = unsafe { self.window.look_ahead(self.position, seeks_run) };
        self.edges_from_token_end()
    }

    /// `edges` are from [`edges_from_token_end`](Self::edges_from_token_end).
    #[inline(always)]
    fn parse_first_token<T>(
        &mut self,
        edges: NonZeroU64,
        parse: impl FnOnce(&Token) -> Option<T>,
    ) -> Option<T> {
        let end = edges.trailing_zeros() as usize;
        // SAFETY: `ahead.edges` is `edges` and the start, and the two lowest bound a token in the window.
        let value = parse(&unsafe {
            let start = NonZeroU64::new_unchecked(self.ahead.edges).trailing_zeros();
            Token::new(self.ahead.span, start as usize, end)
        })?;
        self.position = self.ahead.span.wrapping_add(end);
        self.ahead.edges = without_lowest(edges.get());
        Some(value)
    }
}

#[inline]
fn without_lowest(bits: u64) -> u64 {
    bits & bits.wrapping_sub(1)
}
