//! Standard output, which seems to be written line by line, as std's is.
//!
//! A system call for each line is what makes `println!` slow. So finished lines wait here until
//! something could notice that they are missing: a read, any other write, or the program's end. The
//! line that std would hold back is held back here too, which keeps mixed output in std's order.

use std::fmt::Arguments;

use super::write_formatted;
use crate::system::{self, crash, libc};

const CAPACITY: usize = 1 << 16;
/// std holds back at most this much of an unfinished line.
const LINE_CAPACITY: usize = 1024;

#[repr(C)]
struct Buffer {
    length: usize,
    /// How many of the last bytes std would still hold. It would have written the others.
    held: usize,
    /// How many bytes may wait. That is none until a write has worked, so that a stream which cannot
    /// be written fails in the same call as std's does.
    room: usize,
    /// Whether the program is ending. Destructors may still print then, and nothing flushes after them.
    is_finished: bool,
    bytes: [u8; CAPACITY],
}

/// The tool takes this section as the sign of a program that prints.
#[link_section = ".bss.lean_stdout"]
static mut BUFFER: Buffer = Buffer {
    length: 0,
    held: 0,
    room: 0,
    is_finished: false,
    bytes: [0; CAPACITY],
};

/// Where nothing sets this, the optimiser drops every flush, and the buffer with them.
static mut IS_USED: bool = false;

#[inline(never)]
pub fn print(arguments: Arguments<'_>) {
    if !write_formatted(write, arguments) {
        crash();
    }
}

#[inline(never)]
pub fn println(arguments: Arguments<'_>) {
    print(arguments);
    if !write(b"\n") {
        crash();
    }
}

/// Returns whether the write worked. If not, `errno` says why.
#[inline(never)]
pub fn write(bytes: &[u8]) -> bool {
    // SAFETY: only one thread ever runs.
    unsafe { IS_USED = true };
    with_buffer(|buffer| buffer.write(bytes))
}

/// The part of `bytes` that std's `Write::write` takes. It stops after the last line break, unless
/// its buffer can hold the rest.
#[inline]
pub fn taken_at_once(bytes: &[u8]) -> &[u8] {
    match unfinished_length(bytes) {
        rest @ LINE_CAPACITY.. if rest < bytes.len() => &bytes[..bytes.len() - rest],
        _ => bytes,
    }
}

/// How many of `bytes` come after the last line break.
#[inline]
fn unfinished_length(bytes: &[u8]) -> usize {
    // An old glibc reads from the pointer even if there are no bytes, and an empty slice's may dangle.
    if bytes.is_empty() {
        return 0;
    }
    // SAFETY: `memrchr` is given one slice, which is not empty.
    let last = unsafe { libc::memrchr(bytes.as_ptr(), b'\n'.into(), bytes.len()) };
    // With no line break, `last` is null, and the distance is more than the length.
    (bytes.as_ptr_range().end.addr() - last.addr() - 1).min(bytes.len())
}

#[inline]
pub fn flush() -> bool {
    with_buffer(Buffer::flush)
}

/// Writes what std would have written by now. A failure would have been a panic in `println!`.
#[inline]
pub fn catch_up() {
    if !with_buffer(Buffer::write_due) {
        crash();
    }
}

/// Does what std does at the program's end, where it ignores a failure.
#[inline]
pub fn finish() {
    catch_up();
    with_buffer(|buffer| {
        buffer.is_finished = true;
        buffer.flush()
    });
}

/// Runs `work` on the buffer. If the program has never printed, this returns true instead.
#[inline]
fn with_buffer(work: impl FnOnce(&mut Buffer) -> bool) -> bool {
    let buffer = || system::in_register(&raw mut BUFFER);
    // SAFETY: only one thread ever runs, and no method of the buffer calls back into this module.
    unsafe { !IS_USED || work(&mut *buffer()) }
}

impl Buffer {
    #[inline]
    fn write(&mut self, mut bytes: &[u8]) -> bool {
        let unfinished = unfinished_length(bytes).min(LINE_CAPACITY);
        if unfinished < bytes.len() || self.held + bytes.len() > LINE_CAPACITY {
            self.held = 0;
        }
        // std writes a piece at once if it would fill the whole buffer.
        let newly_held = unfinished % LINE_CAPACITY;
        if self.length + bytes.len() > self.room {
            let due;
            // SAFETY: no more are held than there are.
            (due, bytes) = unsafe { bytes.split_at_unchecked(bytes.len() - newly_held) };
            if !(self.write_due() && Buffer::send(&mut self.room, due)) {
                return false;
            }
        }
        // SAFETY: either all fits the room, or only bytes that are held are left, which are far fewer.
        unsafe {
            let end = self.bytes.as_mut_ptr().add(self.length);
            end.copy_from(bytes.as_ptr(), bytes.len());
        }
        self.length += bytes.len();
        self.held += newly_held;
        !self.is_finished || self.flush()
    }

    #[inline(never)]
    fn flush(&mut self) -> bool {
        self.held = 0;
        self.write_due()
    }

    #[inline(never)]
    fn write_due(&mut self) -> bool {
        let (start, due) = (self.bytes.as_mut_ptr(), self.length - self.held);
        self.length = self.held;
        // SAFETY: the due bytes and the held ones lie side by side within the buffer.
        unsafe {
            let has_worked = Buffer::send(&mut self.room, std::slice::from_raw_parts(start, due));
            start.copy_from(start.add(due), self.held);
            has_worked
        }
    }

    #[inline(never)]
    fn send(room: &mut usize, bytes: &[u8]) -> bool {
        let has_worked = system::write_all(libc::STDOUT, bytes);
        if !bytes.is_empty() {
            *room = usize::from(has_worked) * CAPACITY;
        }
        has_worked
    }
}
