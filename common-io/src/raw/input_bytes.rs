//! The bytes that have been read from the input, and how far they have been consumed.
//!
//! ```text
//! | padding | consumed | unread    | pending | free | padding |
//! 0         SPAN       position    end       filled
//! ```
//!
//! The padding lets a parser load whole blocks. The last byte of the first padding is the last one that
//! was dropped, and the others are zero.

use super::allocation::{between, Allocation};
use crate::block::{Span, SPAN};
use crate::Result;

/// Unsafe code relies on the order of the places in the diagram. Only the [`Cursor`](super::Cursor) moves
/// `position` from outside, and it keeps that order.
pub struct InputBytes {
    bytes: Allocation,
    pub(super) position: *const u8,
    pub(super) end: *const u8,
    filled: usize,
}

impl InputBytes {
    #[inline]
    pub fn new(capacity: usize) -> InputBytes {
        let bytes = Allocation::new(capacity.saturating_add(2 * SPAN));
        InputBytes {
            position: bytes.at(SPAN),
            end: bytes.at(SPAN),
            filled: SPAN,
            bytes,
        }
    }

    /// The padding, and then the consumed bytes.
    #[inline]
    pub fn consumed(&self) -> &[u8] {
        // SAFETY: the position is in the buffer.
        unsafe { self.up_to(self.position) }
    }

    /// # Safety
    ///
    /// `place` is in the buffer, and not in the first padding.
    #[inline]
    pub(super) unsafe fn up_to(&self, place: *const u8) -> &[u8] {
        // SAFETY: the caller promises it.
        unsafe { between(self.bytes.at(0), place) }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        // SAFETY: `position <= end`.
        unsafe { between(self.position, self.end) }
    }

    /// The span that starts after `offset` unread bytes, or after all of them. It may go on past them.
    #[inline]
    pub fn span_at(&self, offset: usize) -> &Span {
        // SAFETY: a span follows `end`.
        unsafe { &*self.position.add(offset.min(self.unread().len())).cast() }
    }

    /// Whether nothing has been read since the bytes were last dropped.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.filled == SPAN
    }

    /// Consumes `count` unread bytes, or all if there are fewer, and returns them.
    #[inline]
    pub fn consume(&mut self, count: usize) -> &[u8] {
        let start = self.position;
        self.position = start.wrapping_add(count.min(self.unread().len()));
        // SAFETY: these bytes were unread.
        unsafe { between(start, self.position) }
    }

    /// Drops the consumed bytes, and grows if that leaves no room. All other bytes become pending.
    #[inline]
    pub fn make_room(&mut self) {
        let consumed = self.bytes.index_of(self.position) - SPAN;
        // A long line is extended many times, and must not be copied each time.
        if consumed > 0 {
            self.filled -= consumed;
            let start = self.bytes.at(SPAN - 1);
            // SAFETY: both ranges start at `SPAN - 1` or later, and end by the old `filled`.
            unsafe { start.copy_from(start.add(consumed), self.filled - (SPAN - 1)) };
        } else if self.filled + SPAN == self.bytes.len() {
            self.bytes.grow(self.filled);
        }
        (self.position, self.end) = (self.bytes.at(SPAN), self.bytes.at(SPAN));
    }

    /// Lets `read` put bytes into the free part, unless there is none. Returns them; they are pending.
    #[inline]
    pub fn read_with(&mut self, read: impl FnOnce(&mut [u8]) -> Result<usize>) -> Result<&[u8]> {
        let (start, room) = (
            self.bytes.at(self.filled),
            self.bytes.len() - SPAN - self.filled,
        );
        // SAFETY: this is the free part, and no more of it is returned than there is.
        unsafe {
            if room > 0 {
                self.filled += read(std::slice::from_raw_parts_mut(start, room))?.min(room);
            }
            Ok(between(start, self.bytes.at(self.filled)))
        }
    }

    /// Makes the pending bytes unread, except for the last `count`.
    #[inline]
    pub fn release_all_but(&mut self, count: usize) {
        self.end = self
            .bytes
            .at(self.filled - count.min(self.filled - self.bytes.index_of(self.end)));
    }

    /// Cuts off all after the first `length` unread bytes. Then appends `byte`, if there is room.
    pub fn replace_end(&mut self, length: usize, byte: Option<u8>) {
        self.filled = self.bytes.index_of(self.position) + length.min(self.unread().len());
        if let Some(byte) = byte.filter(|_| self.filled + SPAN < self.bytes.len()) {
            self.bytes[self.filled] = byte;
            self.filled += 1;
        }
        self.end = self.bytes.at(self.filled);
    }

    /// Overwrites the last consumed byte with zero, which is a blank.
    #[inline]
    pub fn blank_out_last(&mut self) {
        // SAFETY: the padding comes before `position`.
        unsafe { *self.position.cast_mut().sub(1) = 0 };
    }
}
