//! Buffered output.

use std::fmt;
use std::ptr::NonNull;

use super::sink::{Sink, ROOM};
use super::{table, Writable};
use crate::buffer::{between, Buffer};
use crate::cold_path;
use crate::sys::{self, ExitHook};

const CAPACITY: usize = 1 << 16;

/// Collects output in a 64 KiB buffer. Each call takes time linear in the bytes that it writes.
///
/// No method returns an error, because a solution can do nothing about one. If standard output
/// cannot be written, the program says why and exits with status 1; if it is a pipe that nobody
/// reads any more, the program ends quietly.
pub struct Writer {
    // No function that is out of line gets a reference to this struct, so its fields stay in registers.
    /// Where the text ends in the sink's buffer. `ROOM` more bytes follow, which unsafe code relies on.
    pub(super) next: *mut u8,
    /// The writer owns the sink. It is no `Box`, because an [`ExitHook`] may point to it too.
    sink: NonNull<Sink>,
}

impl Drop for Writer {
    #[inline]
    fn drop(&mut self) {
        if !self.sink().to_stdout {
            // SAFETY: the sink came from a box, and nothing else points to it.
            drop(unsafe { Box::from_raw(self.sink.as_ptr()) });
        }
    }
}

// SAFETY: the pointers lead only into the buffer that the writer owns.
unsafe impl Send for Writer {}
// SAFETY: a shared writer can only be read.
unsafe impl Sync for Writer {}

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
        Writer::new(false)
    }

    #[inline(never)]
    pub(crate) fn new(to_stdout: bool) -> Writer {
        table::prepare();
        let buffer = Buffer::new(CAPACITY);
        let start = buffer.at(0);
        let sink = Box::new(Sink {
            limit: start,
            end: start,
            buffer,
            to_stdout,
            is_held: false,
            // Someone who types the input wants each answer before typing more. Nobody reads more answers
            // than this, and a generator that is started from a shell must not stay slow.
            unbuffered: u16::MAX * u16::from(to_stdout && sys::stdin_is_terminal()),
        });
        let sink = NonNull::from(Box::leak(sink));
        let mut writer = Writer { next: start, sink };
        // With no text to send, this only sets the limit.
        writer.flush();
        writer
    }

    /// Has a writer on standard output flushed if the process exits.
    #[inline(always)]
    pub(crate) fn flush_at_exit(&mut self) -> Option<ExitHook> {
        let to_stdout = self.sink().to_stdout;
        // SAFETY: such a sink is never freed, and the code that calls `exit` does not go on.
        to_stdout.then(|| unsafe { ExitHook::new(Sink::flush_at_exit, self.sink.as_ptr().cast()) })
    }

    #[inline(always)]
    fn sink(&mut self) -> &mut Sink {
        // SAFETY: the writer owns the sink.
        unsafe { self.sink.as_mut() }
    }

    /// What has not been sent yet: for a writer [in memory](Self::in_memory), everything.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        // SAFETY: the writer owns the sink, and `next` is in its buffer.
        unsafe { between(self.sink.as_ref().buffer.at(0), self.next) }
    }

    /// Writes a value. A tuple's parts follow each other with nothing between them.
    ///
    /// ```
    /// let mut output = common_io::Writer::in_memory();
    /// output.write(("Case ", 1, ':'));
    /// assert_eq!(output.as_bytes(), b"Case 1:");
    /// ```
    #[inline(always)]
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
    #[cfg_attr(not(optsize), inline(always))]
    pub fn line(&mut self, value: impl Writable) {
        value.write_to(self);
        self.text(b"\n");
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
        struct Adapter<'a>(&'a mut Writer);

        impl fmt::Write for Adapter<'_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.write(text);
                Ok(())
            }
        }

        fmt::write(&mut Adapter(self), arguments).expect("a Display implementation failed");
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
    #[inline]
    pub fn flush(&mut self) {
        let next = self.next;
        // SAFETY: `next` is in the buffer.
        self.next = unsafe { self.sink().flush(next) };
    }

    /// Long text goes a piece at a time, so that the buffer need not hold a copy of it.
    #[inline]
    pub(crate) fn text(&mut self, text: &[u8]) {
        for piece in text.chunks(ROOM) {
            // SAFETY: the piece fits the room.
            unsafe {
                self.next
                    .copy_from_nonoverlapping(piece.as_ptr(), piece.len());
                self.advance_to(self.next.add(piece.len()));
            }
        }
    }

    /// Takes what has been put into the room as written, up to `next`.
    ///
    /// # Safety
    ///
    /// `next` is in the room, or at its end.
    #[inline(always)]
    pub(super) unsafe fn advance_to(&mut self, next: *mut u8) {
        self.next = next;
        self.sink().end = next;
        if next > self.sink().limit {
            cold_path();
            self.flush();
        }
    }

    /// Sends nothing while `write` runs, so that it can still change what it has written.
    #[inline]
    pub(super) fn holding(&mut self, write: impl FnOnce(&mut Writer)) {
        /// Allows sending again when it is dropped, even in a panic.
        struct Hold<'a> {
            was_held: bool,
            output: &'a mut Writer,
        }

        impl Drop for Hold<'_> {
            #[inline]
            fn drop(&mut self) {
                self.output.sink().is_held = self.was_held;
            }
        }

        let was_held = std::mem::replace(&mut self.sink().is_held, true);
        let hold = Hold {
            was_held,
            output: self,
        };
        write(hold.output);
        drop(hold);
        if self.next > self.sink().limit {
            self.flush();
        }
    }

    /// Puts `count` copies of `byte` at `index` in what is being [held](Self::holding).
    #[inline]
    pub(super) fn insert(&mut self, index: usize, byte: u8, count: usize) {
        let next = self.next;
        self.next = self.sink().insert(next, index, byte, count);
    }
}
