//! A token as the fast parsers see it.

use crate::block::{Block, BLOCK, SPAN};

/// Fewer bytes than a span, and at least one. A span of readable bytes lies on either side, so that
/// they can be loaded a block at a time.
pub struct Token {
    start: *const u8,
    end: *const u8,
    pub length: usize,
}

impl Token {
    /// The bytes from index `start` of `span` up to index `end`.
    ///
    /// # Safety
    ///
    /// `start < end < SPAN`. Those bytes, and a span on either side, stay readable while the token lives.
    #[inline]
    pub unsafe fn new(span: *const u8, start: usize, end: usize) -> Token {
        let length = end - start;
        if length == 0 {
            // SAFETY: the caller promises otherwise. Knowing that saves the parsers their checks.
            unsafe { std::hint::unreachable_unchecked() }
        }
        Token {
            start: span.wrapping_add(start),
            end: span.wrapping_add(end),
            length,
        }
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: the token's bytes are readable.
        unsafe { std::slice::from_raw_parts(self.start, self.length) }
    }

    /// The block that starts where the token does.
    #[inline]
    pub fn first_block(&self) -> &Block {
        // SAFETY: there is a span after the token.
        unsafe { &*self.start.cast() }
    }

    /// The block that ends `count` bytes before the token does.
    #[inline(always)]
    pub fn block_before(&self, count: usize) -> &Block {
        assert!(count + BLOCK <= SPAN);
        // SAFETY: there is a span before the token.
        unsafe { &*self.end.sub(count + BLOCK).cast() }
    }
}
