//! A token as the fast parsers see it.

use std::marker::PhantomData;

use crate::block::{Block, BLOCK};

/// One or more bytes with a block of readable ones on either side, so that they can be loaded a block at a time.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    start: *const u8,
    length: usize,
    buffer: PhantomData<&'a [u8]>,
}

impl<'a> Token<'a> {
    /// The `length` bytes from `buffer[start]` on.
    ///
    /// # Safety
    ///
    /// `length` is not zero. `buffer` holds those bytes, and a block before and after them.
    #[inline]
    pub unsafe fn new(buffer: &'a [u8], start: usize, length: usize) -> Token<'a> {
        debug_assert!(BLOCK <= start && start + length + BLOCK <= buffer.len());
        if length == 0 {
            // SAFETY: the caller promises otherwise. Knowing that saves the parsers their checks.
            unsafe { std::hint::unreachable_unchecked() }
        }
        Token {
            start: buffer.as_ptr().wrapping_add(start),
            length,
            buffer: PhantomData,
        }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.length
    }

    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        // SAFETY: the token's bytes are in the buffer.
        unsafe { std::slice::from_raw_parts(self.start, self.length) }
    }

    /// The block that starts where the token does.
    #[inline]
    pub fn first_block(self) -> &'a Block {
        // SAFETY: there is a block after the token.
        unsafe { &*self.start.cast() }
    }

    /// The block that ends where the token does.
    #[inline]
    pub fn last_block(self) -> &'a Block {
        self.block_before(self.length)
    }

    /// The block that ends after the first `length` bytes, or with the token if that is shorter.
    #[inline]
    pub fn block_before(self, length: usize) -> &'a Block {
        // SAFETY: there is a block before the token.
        unsafe { &*self.start.add(length.min(self.length)).sub(BLOCK).cast() }
    }
}
