//! Buffered output.

use std::fmt;

use super::table::{Table, TABLE};
use super::Writable;
use crate::buffer::Buffer;
use crate::sys;

const CAPACITY: usize = 1 << 16;

/// Collects output in a 64 KiB buffer. Each call takes time linear in the bytes that it writes.
///
/// No method returns an error, because a solution can do nothing about one. If standard output
/// cannot be written, the program says why and exits with status 1; if it is a pipe that nobody
/// reads any more, the program ends quietly.
pub struct Writer {
    // Unsafe code relies on `length <= buffer.len()`.
    buffer: Buffer,
    length: usize,
    to_stdout: bool,
    /// The table is filled once the buffer has any room. Each mention of the static would cost a
    /// submission twenty characters, so it is reached through this field.
    pub(super) table: &'static Table,
}

impl Writer {
    /// A writer that keeps all that it is given, for tests.
    ///
    /// ```
    /// let mut output = common_io::Writer::in_memory();
    /// output.line(42);
    /// assert_eq!(output.as_bytes(), b"42\n");
    /// ```
    #[inline]
    pub fn in_memory() -> Writer {
        Writer {
            buffer: Buffer::EMPTY,
            length: 0,
            to_stdout: false,
            table: &TABLE,
        }
    }

    #[inline]
    pub(crate) fn stdout() -> Writer {
        Writer {
            to_stdout: true,
            ..Writer::in_memory()
        }
    }

    /// What has not been sent yet: for a writer [in memory](Self::in_memory), everything.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        // SAFETY: `length <= buffer.len()`.
        unsafe { self.buffer.get_unchecked(..self.length) }
    }

    /// Writes a value. A tuple's parts follow each other with nothing between them.
    ///
    /// ```
    /// let mut output = common_io::Writer::in_memory();
    /// output.write(("Case ", 1, ':'));
    /// assert_eq!(output.as_bytes(), b"Case 1:");
    /// ```
    #[inline]
    pub fn write(&mut self, value: impl Writable) {
        value.write_to(self);
    }

    /// Writes a value and a line break.
    ///
    /// ```
    /// let mut output = common_io::Writer::in_memory();
    /// output.line(-1);
    /// output.line(());
    /// assert_eq!(output.as_bytes(), b"-1\n\n");
    /// ```
    #[inline]
    pub fn line(&mut self, value: impl Writable) {
        self.write(value);
        self.bytes(b"\n");
    }

    /// Makes `write!` and `writeln!` work with no import. They bring in std's formatting code,
    /// which is slower than [`write`](Self::write) and costs kilobytes in a C submission.
    ///
    /// ```
    /// let mut output = common_io::Writer::in_memory();
    /// writeln!(output, "{:>4x}", 255);
    /// assert_eq!(output.as_bytes(), b"  ff\n");
    /// ```
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        struct Sink<'a>(&'a mut Writer);

        impl fmt::Write for Sink<'_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.write(text);
                Ok(())
            }
        }

        fmt::write(&mut Sink(self), arguments).expect("a Display implementation failed");
    }

    /// Sends the buffer to standard output now, as an interactive problem needs. A writer in memory
    /// keeps it.
    ///
    /// ```no_run
    /// common_io::run(|input, output| {
    ///     output.line("? 50");
    ///     output.flush();
    ///     output.line(("! ", input.read::<u32>()?));
    ///     Ok(())
    /// });
    /// ```
    #[inline(never)]
    pub fn flush(&mut self) {
        if self.to_stdout {
            sys::write_stdout(self.as_bytes());
            self.length = 0;
        }
    }

    /// Long text goes a piece at a time, so that the buffer need not hold a copy of it.
    #[inline(always)]
    pub(super) fn text(&mut self, text: &[u8]) {
        if text.len() > CAPACITY {
            return self.long_text(text);
        }
        self.bytes(text);
    }

    #[cold]
    #[inline(never)]
    fn long_text(&mut self, text: &[u8]) {
        text.chunks(CAPACITY).for_each(|piece| self.bytes(piece));
    }

    #[inline]
    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        if self.buffer.len() - self.length < bytes.len() {
            self.make_room(bytes.len());
        }
        let (start, length) = (self.buffer.as_mut_ptr(), self.length);
        self.length += bytes.len();
        // SAFETY: there was room for them, or it has just been made.
        unsafe {
            start
                .add(length)
                .copy_from_nonoverlapping(bytes.as_ptr(), bytes.len())
        }
    }

    /// Signs are often random, so this takes no branch.
    #[inline]
    pub(super) fn sign(&mut self, is_negative: bool) {
        self.bytes(b"-");
        self.length -= usize::from(!is_negative);
    }

    /// The next `N` bytes, to fill and then [`advance`](Self::advance) over.
    #[inline(always)]
    pub(crate) fn room<const N: usize>(&mut self) -> &mut [u8; N] {
        if self.buffer.len() - self.length < N {
            self.make_room(N);
        }
        // SAFETY: there was that much room, or it has just been made.
        unsafe { &mut *self.buffer.as_mut_ptr().add(self.length).cast() }
    }

    /// Like [`room`](Self::room), but returns `None` if the buffer would have to be flushed or
    /// grown.
    #[inline]
    pub(super) fn room_now<const N: usize>(&mut self) -> Option<&mut [u8; N]> {
        (self.buffer.len() - self.length >= N).then(move || self.room())
    }

    /// # Safety
    ///
    /// The last call was to [`room`](Self::room), for `count` bytes or more.
    #[inline]
    pub(crate) unsafe fn advance(&mut self, count: usize) {
        self.length += count;
    }

    /// Sends nothing while `write` runs, so that it can still change what it has written.
    #[inline]
    pub(super) fn holding(&mut self, write: impl FnOnce(&mut Writer)) {
        /// Allows sending again when it is dropped, even in a panic.
        struct Hold<'a> {
            to_stdout: bool,
            output: &'a mut Writer,
        }

        impl Drop for Hold<'_> {
            #[inline]
            fn drop(&mut self) {
                self.output.to_stdout = self.to_stdout;
            }
        }

        let to_stdout = std::mem::replace(&mut self.to_stdout, false);
        let hold = Hold {
            to_stdout,
            output: self,
        };
        write(hold.output);
        drop(hold);
        if self.length >= CAPACITY {
            self.flush();
        }
    }

    /// Puts `count` copies of `byte` at `index` in what is being [held](Self::holding).
    #[inline(never)]
    pub(super) fn insert(&mut self, index: usize, byte: u8, count: usize) {
        if self.buffer.len() - self.length < count {
            self.make_room(count);
        }
        self.buffer.copy_within(index..self.length, index + count);
        self.buffer[index..][..count].fill(byte);
        self.length += count;
    }

    #[cold]
    #[inline(never)]
    pub(super) fn make_room(&mut self, count: usize) {
        self.table.prepare();
        self.flush();
        if self.buffer.len() - self.length < count {
            // The OR is at least the largest of the three, so a full buffer at least doubles.
            self.buffer.grow(count | self.length | CAPACITY);
        }
    }
}
