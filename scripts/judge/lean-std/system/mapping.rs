//! Memory straight from the kernel, which costs nothing until it is touched.

use std::ffi::c_int;
use std::ptr;

use super::libc::{self, MAP_FIXED, MAP_NORESERVE, PROT_NONE, PROT_READ_WRITE};

const PAGE: usize = 4096;

pub struct Mapping {
    start: *mut u8,
    size: usize,
}

impl Mapping {
    #[inline]
    pub fn new(size: usize) -> Option<Mapping> {
        let start = map(ptr::null_mut(), size, PROT_READ_WRITE, MAP_NORESERVE)?;
        Some(Mapping { start, size })
    }

    /// Maps a stack of `size` bytes. The page below it faults, so that an overflow is a crash.
    #[inline]
    pub fn stack(size: usize) -> Option<Mapping> {
        let stack = Mapping::new(size.checked_add(2 * PAGE - 1)? / PAGE * PAGE)?;
        map(stack.start, PAGE, PROT_NONE, MAP_FIXED)?;
        Some(stack)
    }

    pub fn start(&self) -> *mut u8 {
        self.start
    }

    pub fn end(&self) -> *mut u8 {
        self.start.wrapping_add(self.size)
    }
}

impl Drop for Mapping {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: these pages were mapped for this value alone.
        unsafe { libc::munmap(self.start, self.size) };
    }
}

#[inline(never)]
fn map(address: *mut u8, size: usize, protection: c_int, flags: c_int) -> Option<*mut u8> {
    let flags = flags | libc::MAP_PRIVATE_ANONYMOUS;
    // SAFETY: the only fixed address that is ever asked for lies in a mapping that nothing uses yet.
    let start = unsafe { libc::mmap(address, size, protection, flags, -1, 0) };
    (start != libc::MAP_FAILED).then_some(start)
}
