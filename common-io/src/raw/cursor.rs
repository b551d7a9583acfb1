//! The reader's place in its buffer, and the fast paths that move it.
//!
//! Looking for the end of each token would make every read wait for the one before. So the cursor looks
//! at a span of 64 bytes at once, and notes the starts and ends of its tokens in a bitmask:
//!
//! ```text
//! span     _ 1 2 _ _ 3 4 5 _ 6 ...
//! edges    0 1 0 1 0 1 0 0 1 1 ...
//! ```
//!
//! A read takes the two lowest bits. For single digits even that would be most of the work, so an evenly
//! spaced [run](InputBuffer::digit_run) of them is checked once, and then read with no bitmask.

use std::num::NonZeroU64;
use std::slice::from_raw_parts;

use super::allocation::between;
use super::PaddedToken;
use crate::block::{blanks, is_blank, BLOCK, SPAN};
use crate::input::InputBuffer;
use crate::{cold_path, Result};

/// Unsafe code relies on these invariants, where `end` is that of the buffer's unread bytes:
///
/// - `position` lies between the start of the buffer's consumed bytes and `end`.
/// - Each bit of `ahead.edges` stands for a byte in that range, other than `end`.
/// - If `position < ahead.span`, then `ahead.span + heap.stride <= end`.
pub struct Cursor {
    position: *const u8,
    ahead: Lookahead,
    heap: Box<CursorHeap>,
}

struct CursorHeap {
    /// The buffer's own position is right only during [`Cursor::with_buffer`].
    buffer: InputBuffer,
    /// How many bytes apart the digits of the current run are.
    stride: usize,
}

/// What is known of the unread bytes.
#[repr(C)]
struct Lookahead {
    /// Where the bytes that `edges` describes start. If that is after the position, the bytes between
    /// the two are a run of digits, and `edges` is zero.
    span: *const u8,
    /// Bit `i` is set if an unread token starts or ends `i` bytes into the span. The lowest is a start.
    edges: u64,
}

impl Lookahead {
    const UNKNOWN: Lookahead = Lookahead {
        span: std::ptr::null(),
        edges: 0,
    };
}

impl Cursor {
    #[inline]
    pub fn new(buffer: InputBuffer) -> Cursor {
        Cursor {
            position: buffer.bytes.position,
            ahead: Lookahead::UNKNOWN,
            heap: Box::new(CursorHeap { buffer, stride: 0 }),
        }
    }

    /// The buffer's own position is stale, so use [`consumed`](Self::consumed) and [`unread`](Self::unread).
    #[inline(always)]
    pub fn buffer(&self) -> &InputBuffer {
        &self.heap.buffer
    }

    /// Lets `call` read from the buffer, which is how all slow paths work.
    #[inline(always)]
    pub fn with_buffer<T>(&mut self, call: impl FnOnce(&mut InputBuffer) -> T) -> T {
        /// Takes the position back when it is dropped, even if a source panics.
        struct Guard<'a>(&'a mut Cursor);

        impl Drop for Guard<'_> {
            #[inline(always)]
            fn drop(&mut self) {
                self.0.position = self.0.heap.buffer.bytes.position;
                self.0.ahead = Lookahead::UNKNOWN;
            }
        }

        self.heap.buffer.bytes.position = self.position;
        call(&mut Guard(self).0.heap.buffer)
    }

    /// The padding, and then the consumed bytes.
    #[inline]
    pub fn consumed(&self) -> &[u8] {
        // SAFETY: the position is in the buffer.
        unsafe { self.buffer().bytes.up_to(self.position) }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        // SAFETY: `position <= end`.
        unsafe { between(self.position, self.buffer().bytes.end) }
    }

    /// The unread bytes, after a refill if there are none.
    #[inline]
    pub fn fill(&mut self) -> Result<&[u8]> {
        if self.unread().is_empty() {
            cold_path();
            self.refill()?;
        }
        Ok(self.unread())
    }

    #[cfg_attr(not(optsize), inline(always))]
    #[cfg_attr(optsize, inline(never))]
    fn refill(&mut self) -> Result {
        self.with_buffer(InputBuffer::refill)
    }

    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.position = self.position.wrapping_add(count.min(self.unread().len()));
        self.ahead = Lookahead::UNKNOWN;
    }

    /// Moves on to a token. Nothing is then unread only at the end of input.
    #[inline]
    pub fn skip_blanks(&mut self) -> Result {
        // Skipping blanks keeps the bitmask valid, but ends a run of digits.
        self.ahead.span = self.ahead.span.min(self.position);
        while matches!(self.fill()?, &[byte, ..] if is_blank(byte)) {
            self.position = self.position.wrapping_add(1);
        }
        Ok(())
    }

    /// Whether the input is known to have another token, without a search or a refill.
    #[inline]
    pub fn sees_token(&self) -> bool {
        // Two bytes are enough to see past CRLF.
        self.edges_from_token_end().is_some()
            || matches!(self.unread(), &[_, a, b, ..] if !is_blank(a.max(b)))
    }

    /// Consumes blanks and a token. If that does not end within a span, `find_token` consumes it, and
    /// returns its length.
    #[inline(always)]
    pub fn token(
        &mut self,
        find_token: impl FnOnce(&mut InputBuffer) -> Result<usize>,
    ) -> Result<&[u8]> {
        let length = match self.parse_token(|token| Some(token.bytes().len())) {
            Some(length) => length,
            None => self.with_buffer(find_token)?.min(self.consumed().len()),
        };
        // SAFETY: the buffer has that many bytes before `position`.
        Ok(unsafe { between(self.position.sub(length), self.position) })
    }

    /// A copy of the last `length` consumed bytes, if they are UTF-8. A short word is checked and copied
    /// as a whole block, which takes no branch on its length. An allocator would round up to that anyway.
    #[inline]
    pub fn last_text(&self, length: usize) -> Option<String> {
        assert!(length <= self.consumed().len());
        // SAFETY: the buffer has `length` bytes before `position`, and a span after it.
        let padded = unsafe { from_raw_parts(self.position.sub(length), length.max(BLOCK)) };
        let mut bytes = padded.to_vec();
        bytes.truncate(length);
        if padded.len() == BLOCK && padded.is_ascii() {
            // SAFETY: the bytes are ASCII.
            return Some(unsafe { String::from_utf8_unchecked(bytes) });
        }
        String::from_utf8(bytes).ok()
    }

    /// Consumes blanks, and then a character if that is ASCII.
    #[inline(always)]
    pub fn ascii_character(&mut self) -> Result<Option<u8>> {
        if let Some(byte) = self.ascii_byte() {
            return Ok(Some(byte));
        }
        self.skip_blanks()?;
        let Lookahead { span, edges } = self.ahead;
        let byte = self.ascii_byte();
        // If the character was a whole token, as in `Q 1 5`, the rest of the bitmask is still valid.
        if byte.is_some() && self.unread().first().is_some_and(|&next| is_blank(next)) {
            self.ahead = Lookahead {
                span,
                edges: without_lowest(without_lowest(edges)),
            };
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
        self.ahead = Lookahead::UNKNOWN;
        Some(byte)
    }

    /// Consumes blanks and a token, and returns what `parse` makes of the token. If `parse` fails,
    /// or the token does not end within a span, nothing is consumed.
    #[inline(always)]
    pub fn parse_token<T>(&mut self, parse: impl FnOnce(&PaddedToken) -> Option<T>) -> Option<T> {
        let edges = self
            .edges_from_token_end()
            .or_else(|| self.look_ahead(false))?;
        self.parse_first_token(edges, parse)
    }

    /// As [`parse_token`](Self::parse_token), but a digit of a run needs no parsing.
    #[inline(always)]
    pub fn parse_integer<T: From<u64>>(
        &mut self,
        parse: impl FnOnce(&PaddedToken) -> Option<T>,
    ) -> Option<T> {
        if !self.is_in_run() {
            if let Some(edges) = self
                .edges_from_token_end()
                .or_else(|| self.look_ahead(true))
            {
                return self.parse_first_token(edges, parse);
            }
            if !self.is_in_run() {
                return None;
            }
        }
        self.position = self.position.wrapping_add(self.heap.stride);
        // SAFETY: the run had another digit.
        Some(u64::from(unsafe { *self.position.sub(1) } & 0xf).into())
    }

    /// If the cursor is in a run such as ` 1 2 3`, lets `parse` take digits from it and say how many.
    #[inline]
    pub fn parse_run(&mut self, parse: impl FnOnce(&[u8]) -> usize) {
        if !self.is_in_run() || self.heap.stride != 2 {
            return;
        }
        // One call takes a long run, so the compiler should favour other input.
        cold_path();
        let run = &self.unread()[..self.ahead.span as usize - self.position as usize];
        let count = parse(run).min(run.len() / 2);
        self.position = self.position.wrapping_add(2 * count);
    }

    #[inline]
    fn is_in_run(&self) -> bool {
        !cfg!(minsize) && self.position < self.ahead.span
    }

    /// The bitmask without the next token's start. If any bit is left, the lowest is that token's end.
    #[inline]
    fn edges_from_token_end(&self) -> Option<NonZeroU64> {
        NonZeroU64::new(without_lowest(self.ahead.edges))
    }

    #[inline(always)]
    fn look_ahead(&mut self, seeks_run: bool) -> Option<NonZeroU64> {
        cold_path();
        // SAFETY: this is the cursor's position.
        self.ahead = unsafe { self.heap.look_ahead(self.position, seeks_run) };
        self.edges_from_token_end()
    }

    #[inline(always)]
    fn parse_first_token<T>(
        &mut self,
        edges_from_end: NonZeroU64,
        parse: impl FnOnce(&PaddedToken) -> Option<T>,
    ) -> Option<T> {
        let end = edges_from_end.trailing_zeros() as usize;
        // SAFETY: `ahead.edges` has one more bit than `edges_from_end`, and its two lowest bound a token.
        let value = parse(&unsafe {
            let start = NonZeroU64::new_unchecked(self.ahead.edges).trailing_zeros();
            PaddedToken::new(self.ahead.span, start as usize, end)
        })?;
        self.position = self.ahead.span.wrapping_add(end);
        self.ahead.edges = without_lowest(edges_from_end.get());
        Some(value)
    }
}

impl CursorHeap {
    /// Finds the next tokens, or if the caller `seeks_run` and there is one, a run of digits. With the C
    /// ABI, callers know that this cannot unwind, and so keep the cursor in registers.
    ///
    /// # Safety
    ///
    /// `position` is the cursor's.
    #[cold]
    #[inline(never)]
    unsafe extern "C" fn look_ahead(&mut self, position: *const u8, seeks_run: bool) -> Lookahead {
        let bytes = &self.buffer.bytes;
        // SAFETY: `position <= end`, and a span follows `end`.
        let (consumed, unread, span) = unsafe {
            (
                bytes.up_to(position),
                between(position, bytes.end),
                &*position.cast(),
            )
        };
        let tokens = !blanks(span);
        if seeks_run && !cfg!(minsize) {
            let run = self.buffer.digit_run(consumed.len(), unread, tokens);
            if let Some(run) =
                run.filter(|run| run.length.saturating_add(run.stride) <= unread.len())
            {
                self.stride = run.stride;
                return Lookahead {
                    span: position.wrapping_add(run.length),
                    edges: 0,
                };
            }
        }
        let mut edges = tokens ^ tokens << 1;
        if unread.len() < SPAN {
            cold_path();
            edges &= (1 << unread.len()) - 1;
        }
        Lookahead {
            span: position,
            edges,
        }
    }
}

#[inline]
fn without_lowest(bits: u64) -> u64 {
    bits & bits.wrapping_sub(1)
}
