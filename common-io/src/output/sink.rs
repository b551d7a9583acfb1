//! The output buffer, and what happens when it is full.
//!
//! The end of the text is kept in the [`Writer`](super::Writer), where it can stay in a register. Each
//! method takes that place as `next`, and returns where it is afterwards.

use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use crate::buffer::{between, Buffer};
use crate::sys;

/// This many bytes are always free after the text, which is enough for any number.
pub const ROOM: usize = 2048;

/// The sink for standard output, once there is one. It is never freed.
pub static STDOUT: AtomicPtr<Sink> = AtomicPtr::new(ptr::null_mut());

pub struct Sink {
    /// Once the text ends after this place, it is time to [`flush`](Self::flush). `ROOM` bytes follow.
    pub limit: *mut u8,
    /// A copy of the writer's `next`, for [`flush_stdout`].
    pub end: *mut u8,
    pub buffer: Buffer,
    pub to_stdout: bool,
    /// Whether the text may still change, so that it must not be sent yet.
    pub is_held: bool,
    /// How many more writes are each flushed at once.
    pub unbuffered: u16,
}

/// Sends what the writer on standard output holds. This is for the end of the process only: if that
/// writer were used again, it would send the same text.
pub extern "C" fn flush_stdout() {
    // SAFETY: the sink is never freed, and the code that has called `exit` does not go on.
    unsafe {
        if let Some(sink) = STDOUT.load(Ordering::Relaxed).as_mut() {
            sink.is_held = false;
            sink.flush(sink.end);
        }
    }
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
        if self.to_stdout && !self.is_held {
            // A write that fails ends the process, which must then find nothing to send.
            self.end = self.buffer.at(0);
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
        self.end = self.buffer.at(length);
        self.end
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
