//! The output buffer, and what happens when it is full.
//!
//! The end of the text is not kept here but in the [`Writer`](super::Writer), where it can stay in a
//! register. Each method takes that place as `next`, and returns where it is afterwards.

use crate::buffer::{between, Buffer};
use crate::sys;

/// This many bytes are always free after the text, which is enough for any number.
pub const ROOM: usize = 2048;

pub struct Sink {
    /// Once the text ends after this place, it is time to [`flush`](Self::flush). `ROOM` bytes follow.
    pub limit: *mut u8,
    pub buffer: Buffer,
    pub to_stdout: bool,
    /// How many more writes are each flushed at once.
    pub unbuffered: u16,
}

impl Sink {
    /// Sends the text if it is for standard output, and sees that there is room after what is left.
    /// With this ABI, callers know that it cannot unwind.
    ///
    /// # Safety
    ///
    /// `next` is in the buffer.
    #[cold]
    #[inline(never)]
    pub unsafe extern "C" fn flush(&mut self, next: *mut u8) -> *mut u8 {
        let mut length = self.buffer.index_of(next);
        if self.to_stdout {
            // SAFETY: the caller promises it.
            sys::write_stdout(unsafe { between(self.buffer.at(0), next) });
            length = 0;
        }
        if length + ROOM > self.buffer.length {
            self.buffer.grow(length);
        }
        let limit = self.buffer.length - ROOM;
        self.limit = self.buffer.at(if self.unbuffered > 0 { 0 } else { limit });
        self.unbuffered = self.unbuffered.saturating_sub(1);
        self.buffer.at(length)
    }

    /// Puts `count` copies of `byte` at `index` in the text.
    #[inline(never)]
    pub fn insert(&mut self, next: *mut u8, index: usize, byte: u8, count: usize) -> *mut u8 {
        let length = self.buffer.index_of(next);
        if self.buffer.length - ROOM - length < count {
            self.buffer.grow(count.max(length));
        }
        self.buffer.copy_within(index..length, index + count);
        self.buffer[index..][..count].fill(byte);
        // SAFETY: the text is in the buffer. It is being held, so this only moves the limit with the buffer.
        unsafe { self.flush(self.buffer.at(length + count)) }
    }
}
