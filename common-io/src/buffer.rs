//! Bytes on the heap that can grow.

use std::alloc::{handle_alloc_error, Layout};
use std::ffi::c_void;
use std::ops::{Deref, DerefMut};
use std::{ptr, slice};

extern "C" {
    fn realloc(block: *mut c_void, size: usize) -> *mut c_void;
    fn free(block: *mut c_void);
}

/// What a `Vec<u8>` would be, without the 500 bytes that its allocation adds to a submission.
pub struct Buffer {
    start: *mut u8,
    pub length: usize,
}

impl Buffer {
    /// A buffer of `length` zeros, which is at least one.
    pub fn new(length: usize) -> Buffer {
        let mut buffer = Buffer {
            start: ptr::null_mut(),
            length: 0,
        };
        buffer.grow(length);
        buffer
    }

    /// Adds `count` zeros, which is at least one. The bytes may move.
    #[cold]
    #[inline(never)]
    pub fn grow(&mut self, count: usize) {
        let length = self.length.saturating_add(count);
        // SAFETY: the block is null or from `realloc`.
        self.start = unsafe { realloc(self.start.cast(), length) }.cast();
        if self.start.is_null() {
            handle_alloc_error(Layout::array::<u8>(length).unwrap_or(Layout::new::<u8>()));
        }
        // SAFETY: these are the bytes that were added.
        unsafe { self.at(self.length).write_bytes(0, count) };
        self.length = length;
    }

    /// A pointer to the byte at `index`. It is valid for the whole buffer, until that grows.
    #[inline]
    pub fn at(&self, index: usize) -> *mut u8 {
        self.start.wrapping_add(index)
    }

    /// The reverse of [`at`](Self::at).
    #[inline]
    pub fn index_of(&self, place: *const u8) -> usize {
        place as usize - self.start as usize
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        // SAFETY: all `length` bytes are owned and initialised.
        unsafe { slice::from_raw_parts(self.start, self.length) }
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: all `length` bytes are owned and initialised.
        unsafe { slice::from_raw_parts_mut(self.start, self.length) }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: the block is null or from `realloc`.
        unsafe { free(self.start.cast()) }
    }
}

/// The bytes from `start` up to `end`.
///
/// # Safety
///
/// `start <= end`, and both are in one buffer, which does not change while the slice lives.
#[inline]
pub unsafe fn between<'a>(start: *const u8, end: *const u8) -> &'a [u8] {
    // SAFETY: the caller promises it.
    unsafe { slice::from_raw_parts(start, end as usize - start as usize) }
}
