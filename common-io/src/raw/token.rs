//! A token as the fast parsers see it.

use std::marker::PhantomData;

use crate::block::{Block, BLOCK, SPAN};

/// From 1 to 63 bytes, with a span of readable bytes on either side. So a parser can load whole blocks
/// that start or end in the token.
pub struct PaddedToken<'a> {
    start: *const u8,
    end: *const u8,
    length: usize,
    buffer: PhantomData<&'a [u8]>,
}

impl<'a> PaddedToken<'a> {
    /// The bytes from index `start` of `span` up to index `end`.
    ///
    /// # Safety
    ///
    /// `start < end < SPAN`. Those bytes, and a span on either side, stay readable for `'a`.
    #[inline]
    pub(super) unsafe fn new(span: *const u8, start: usize, end: usize) -> PaddedToken<'a> {
        let length = end - start;
        if length == 0 || length >= SPAN {
            // SAFETY: the caller promises otherwise. Knowing that saves the parsers their bounds checks.
            unsafe { std::hint::unreachable_unchecked() }
        }
        PaddedToken {
            start: span.wrapping_add(start),
            end: span.wrapping_add(end),
            length,
            buffer: PhantomData,
        }
    }

    #[inline]
    pub fn bytes(&self) -> &'a [u8] {
        // SAFETY: the token's bytes are readable.
        unsafe { std::slice::from_raw_parts(self.start, self.length) }
    }

    /// The block that starts where the token does.
    #[inline]
    pub fn first_block(&self) -> &'a Block {
        // SAFETY: there is a span after the token.
        unsafe { &*self.start.cast() }
    }

    /// The block that ends `count` bytes before the token does.
    #[inline(always)]
    pub fn block_before(&self, count: usize) -> &'a Block {
        assert!(count <= SPAN - BLOCK);
        // SAFETY: there is a span before the token.
        unsafe { &*self.end.sub(count + BLOCK).cast() }
    }
}
