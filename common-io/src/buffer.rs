//! Bytes on the heap that can grow.

use std::alloc::{self, handle_alloc_error, Layout};
use std::ops::{Deref, DerefMut};
use std::slice;

/// What a `Vec<u8>` would be, without the 500 bytes that its allocation adds to a submission.
pub struct Buffer {
    start: *mut u8,
    pub length: usize,
}

impl Buffer {
    /// A buffer of `length` zeros, which is at least one.
    #[inline(never)]
    pub fn new(length: usize) -> Buffer {
        // SAFETY: the size is not zero.
        let start = allocated(length, |layout| unsafe { alloc::alloc_zeroed(layout) });
        Buffer { start, length }
    }

    /// Adds `count` zeros. The bytes may move.
    #[cold]
    #[inline(never)]
    pub fn grow(&mut self, count: usize) {
        let length = self.length.saturating_add(count);
        // SAFETY: the block has this layout, and the zeros go into the bytes that were added.
        unsafe {
            self.start = allocated(length, |_| {
                alloc::realloc(self.start, self.layout(), length)
            });
            self.at(self.length).write_bytes(0, count);
        }
        self.length = length;
    }

    #[inline]
    fn layout(&self) -> Layout {
        Layout::for_value::<[u8]>(self)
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
        // SAFETY: the block has this layout.
        unsafe { alloc::dealloc(self.start, self.layout()) }
    }
}

/// The block of `length` bytes that `allocate` returns. The program ends if there is none.
#[inline(always)]
fn allocated(length: usize, allocate: impl FnOnce(Layout) -> *mut u8) -> *mut u8 {
    // One test for both ends. The lower one also spares std's code for a block below its alignment.
    assert!(length as isize > 0, "a buffer cannot have this size");
    let layout = Layout::array::<u8>(length).expect("the size is in range");
    let start = allocate(layout);
    if start.is_null() {
        handle_alloc_error(layout);
    }
    start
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
