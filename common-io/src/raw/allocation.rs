//! Bytes on the heap that can grow.

use std::alloc::{self, handle_alloc_error, Layout};
use std::ops::{Deref, DerefMut};
use std::slice;

/// What a `Vec<u8>` would be, without the 500 bytes that growing one adds to a C file.
pub struct Allocation {
    start: *mut u8,
    length: usize,
}

impl Allocation {
    /// Allocates `length` zeros. Panics if `length` is zero.
    #[inline(never)]
    pub fn new(length: usize) -> Allocation {
        // SAFETY: the size is not zero.
        let start = allocated(length, |layout| unsafe { alloc::alloc_zeroed(layout) });
        Allocation { start, length }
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
    pub(super) fn at(&self, index: usize) -> *mut u8 {
        self.start.wrapping_add(index)
    }

    /// The reverse of [`at`](Self::at).
    #[inline]
    pub(super) fn index_of(&self, place: *const u8) -> usize {
        place as usize - self.start as usize
    }
}

impl Deref for Allocation {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        // SAFETY: all `length` bytes are owned and initialised.
        unsafe { slice::from_raw_parts(self.start, self.length) }
    }
}

impl DerefMut for Allocation {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: all `length` bytes are owned and initialised.
        unsafe { slice::from_raw_parts_mut(self.start, self.length) }
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: the block has this layout.
        unsafe { alloc::dealloc(self.start, self.layout()) }
    }
}

/// The block of `length` bytes that `allocate` returns. The program ends if there is none.
#[inline(always)]
fn allocated(length: usize, allocate: impl FnOnce(Layout) -> *mut u8) -> *mut u8 {
    assert!(
        (1..=isize::MAX as usize).contains(&length),
        "a buffer cannot have this size"
    );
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
pub(super) unsafe fn between<'a>(start: *const u8, end: *const u8) -> &'a [u8] {
    // SAFETY: the caller promises it.
    unsafe { slice::from_raw_parts(start, end as usize - start as usize) }
}
