//! Bytes on the heap that can grow.

use std::ffi::c_void;
use std::ops::{Deref, DerefMut};
use std::ptr::{self, NonNull};
use std::slice;

extern "C" {
    fn realloc(block: *mut c_void, size: usize) -> *mut c_void;
    fn free(block: *mut c_void);
}

/// What a `Vec<u8>` would be, without the 500 bytes that its allocation adds to a submission.
pub struct Buffer {
    /// The pointer comes from `realloc`, unless `length` is zero.
    start: NonNull<u8>,
    length: usize,
}

// SAFETY: a buffer owns its bytes, as a `Vec` does.
unsafe impl Send for Buffer {}
// SAFETY: a shared buffer can only be read.
unsafe impl Sync for Buffer {}

impl Buffer {
    pub const EMPTY: Buffer = Buffer {
        start: NonNull::dangling(),
        length: 0,
    };

    /// Adds `count` zeros, which is at least one.
    #[cold]
    #[inline(never)]
    pub fn grow(&mut self, count: usize) {
        let length = self.length.wrapping_add(count);
        let start = match length as isize > self.length as isize {
            // SAFETY: the block is null or from `realloc`.
            true => unsafe { realloc(self.block(), length) },
            false => ptr::null_mut(),
        };
        self.start = NonNull::new(start.cast()).expect("out of memory");
        // SAFETY: these are the bytes that were added.
        unsafe { self.start.as_ptr().add(self.length).write_bytes(0, count) };
        self.length = length;
    }

    #[inline]
    fn block(&self) -> *mut c_void {
        match self.length {
            0 => ptr::null_mut(),
            _ => self.start.as_ptr().cast(),
        }
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        // SAFETY: all `length` bytes are owned and initialised.
        unsafe { slice::from_raw_parts(self.start.as_ptr(), self.length) }
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: all `length` bytes are owned and initialised.
        unsafe { slice::from_raw_parts_mut(self.start.as_ptr(), self.length) }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: the block is null or from `realloc`.
        unsafe { free(self.block()) }
    }
}
