//! The output's buffer, and the writer's place in it.

use std::ptr::NonNull;

use super::allocation::{between, Allocation};
use crate::cold_path;
use crate::sys::{self, ExitHook};

/// This many bytes are always free after the text. A word fits at any `u8` index, so writing there needs
/// no bounds check.
const ROOM: usize = 256 + 8;

pub type Room = [u8; ROOM];

/// Unsafe code relies on these invariants:
///
/// - `next` equals `heap.end`, and is in the buffer.
/// - The buffer has a [`Room`] after `next`, and another after `heap.limit`.
pub struct Appender {
    next: *mut u8,
    /// The appender owns this. It is no `Box`, because an [`ExitHook`] may point to it too.
    heap: NonNull<AppenderHeap>,
}

struct AppenderHeap {
    bytes: Allocation,
    /// A copy of `next`, for the calls that are out of line, and for the flush at an exit.
    end: *mut u8,
    /// Once the text ends after this place, it is time to flush.
    limit: *mut u8,
    is_stdout: bool,
    /// Whether the text may still change, so that it must not be sent yet.
    is_held: bool,
    /// How many more writes are each flushed at once.
    unbuffered_writes: u16,
}

// SAFETY: the pointers lead only into the buffer that the appender owns.
unsafe impl Send for Appender {}
// SAFETY: a shared appender can only be read.
unsafe impl Sync for Appender {}

impl Appender {
    /// An appender that sends its text to standard output, or else keeps it all.
    #[inline]
    pub fn new(is_stdout: bool, unbuffered_writes: u16) -> Appender {
        let bytes = Allocation::new(if is_stdout { 1 << 16 } else { 2 * ROOM });
        let (end, limit) = (bytes.at(0), bytes.at(0));
        let heap = Box::leak(Box::new(AppenderHeap {
            bytes,
            end,
            limit,
            is_stdout,
            is_held: false,
            unbuffered_writes,
        }));
        // With no text to send, flushing only sets the limit.
        Appender {
            next: heap.flush(),
            heap: heap.into(),
        }
    }

    /// What has not been sent yet.
    #[inline]
    pub fn text(&self) -> &[u8] {
        // SAFETY: the appender owns the heap part, and `next` is in its buffer.
        unsafe { between(self.heap.as_ref().bytes.at(0), self.next) }
    }

    /// Lets `fill` put text at the start of the room, and say how many bytes that has.
    #[inline(always)]
    pub fn append(&mut self, fill: impl FnOnce(&mut Room) -> u8) {
        // SAFETY: a room follows `next`, and nothing else refers to it.
        let length = fill(unsafe { &mut *self.next.cast() });
        self.next = self.next.wrapping_add(length.into());
        self.heap().end = self.next;
        self.flush_if_due();
    }

    /// Puts `count` copies of `byte` at `index` in the text.
    #[inline]
    pub fn insert(&mut self, index: usize, byte: u8, count: usize) {
        self.next = self.heap().insert(index, byte, count);
    }

    /// Says whether the text may still change, and so must not be sent. Returns the old setting.
    #[inline]
    pub fn set_held(&mut self, is_held: bool) -> bool {
        std::mem::replace(&mut self.heap().is_held, is_held)
    }

    #[inline(always)]
    pub fn flush_if_due(&mut self) {
        if self.next > self.heap().limit {
            cold_path();
            self.flush();
        }
    }

    #[inline]
    pub fn flush(&mut self) {
        self.next = self.heap().flush();
    }

    /// Has standard output flushed if the process exits while the hook lives.
    #[inline(always)]
    pub fn exit_hook(&mut self) -> Option<ExitHook> {
        unsafe extern "C" fn flush_at_exit(heap: *mut ()) {
            // SAFETY: the heap part for stdout is never freed, and the code that calls `exit` does not go on.
            let heap = unsafe { &mut *heap.cast::<AppenderHeap>() };
            heap.is_held = false;
            heap.flush();
        }

        let is_stdout = self.heap().is_stdout;
        // SAFETY: as in the callback.
        is_stdout.then(|| unsafe { ExitHook::new(flush_at_exit, self.heap.as_ptr().cast()) })
    }

    #[inline(always)]
    fn heap(&mut self) -> &mut AppenderHeap {
        // SAFETY: the appender owns the heap part.
        unsafe { self.heap.as_mut() }
    }
}

impl Drop for Appender {
    #[inline]
    fn drop(&mut self) {
        if !self.heap().is_stdout {
            // SAFETY: the heap part came from a box, and nothing else points to it.
            drop(unsafe { Box::from_raw(self.heap.as_ptr()) });
        }
    }
}

/// Each method returns the new `end`.
impl AppenderHeap {
    /// Sends the text if it is for standard output, and makes room after what is left. With the C ABI,
    /// callers know that this cannot unwind, and so keep the appender in registers.
    #[cold]
    #[inline(never)]
    extern "C" fn flush(&mut self) -> *mut u8 {
        let mut length = self.bytes.index_of(self.end);
        if self.is_stdout && !self.is_held {
            // A write that fails ends the process, and the exit hook must then find nothing to send.
            let end = std::mem::replace(&mut self.end, self.bytes.at(0));
            // SAFETY: the text is in the buffer.
            sys::write_stdout(unsafe { between(self.end, end) });
            length = 0;
        }
        if length + ROOM > self.bytes.len() {
            self.bytes.grow(length);
        }
        let limit = if self.unbuffered_writes > 0 {
            0
        } else {
            self.bytes.len() - ROOM
        };
        self.unbuffered_writes = self.unbuffered_writes.saturating_sub(1);
        (self.limit, self.end) = (self.bytes.at(limit), self.bytes.at(length));
        self.end
    }

    #[inline(never)]
    fn insert(&mut self, index: usize, byte: u8, count: usize) -> *mut u8 {
        let length = self.bytes.index_of(self.end);
        // Nothing may panic once the bytes have moved, since `next` still points to the old ones.
        assert!(index <= length);
        if self.bytes.len() - ROOM - length < count {
            self.bytes.grow(count.max(length));
        }
        self.bytes.copy_within(index..length, index + count);
        self.bytes[index..][..count].fill(byte);
        self.end = self.bytes.at(length + count);
        self.flush()
    }
}
