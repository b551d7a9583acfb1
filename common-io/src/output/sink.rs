//! The output buffer, and what happens when it is full.
//!
//! The end of the text is kept in the [`Writer`](super::Writer), where it can stay in a register. Each
//! method takes that place as `next`, and returns where it is afterwards.

use crate::buffer::{between, Buffer};
use crate::sys;

/// This many bytes are always free after the text, which is enough for any number.
pub const ROOM: usize = 2048;

pub struct Sink {
    /// Once the text ends after this place, it is time to [`flush`](Self::flush). `ROOM` bytes follow.
    pub limit: *mut u8,
    /// A copy of the writer's `next`, for [`flush_at_exit`](Self::flush_at_exit).
    pub end: *mut u8,
    pub buffer: Buffer,
    pub to_stdout: bool,
    /// Whether the text may still change, so that it must not be sent yet.
    pub is_held: bool,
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

    /// Sends the text without the writer's help.
    ///
    /// # Safety
    ///
    /// `sink` points to a sink whose writer is never used again.
    pub unsafe extern "C" fn flush_at_exit(sink: *mut ()) {
        // SAFETY: the caller promises the sink, and `end` is in its buffer.
        unsafe {
            let sink = &mut *sink.cast::<Sink>();
            sink.is_held = false;
            sink.flush(sink.end);
        }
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
