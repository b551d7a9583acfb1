//! Buffered output.

use std::fmt;

use crate::scan::repeated;
use crate::{decimal, sys, Writable};

const CAPACITY: usize = 1 << 16;

/// Collects output in a 64 KiB buffer. Each call takes time linear in the bytes that it writes.
///
/// No method returns an error, because a solution can do nothing about one. If standard output
/// cannot be written, the program says why and exits with status 1; if it is a pipe that nobody
/// reads any more, the program ends quietly.
pub struct Writer {
    // Unsafe code relies on `length <= buffer.len()`.
    buffer: Vec<u8>,
    length: usize,
    to_stdout: bool,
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
            buffer: Vec::new(),
            length: 0,
            to_stdout: false,
        }
    }

    #[inline]
    pub(crate) fn stdout() -> Writer {
        Writer {
            buffer: Vec::new(),
            length: 0,
            to_stdout: true,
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
        self.write((value, b"\n"));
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
    #[inline(never)]
    pub fn flush(&mut self) {
        if self.to_stdout {
            sys::write_stdout(self.as_bytes());
            self.length = 0;
        }
    }

    #[inline]
    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        if self.buffer.len() - self.length < bytes.len() {
            self.make_room(bytes.len());
        }
        let end = self.length + bytes.len();
        // SAFETY: there was room up to `end`, or it has just been made.
        unsafe { self.buffer.get_unchecked_mut(self.length..end) }.copy_from_slice(bytes);
        self.length = end;
    }

    #[inline(never)]
    pub(crate) fn unsigned(&mut self, value: u64) {
        let high = value / 100_000_000;
        let digits = decimal::eight_digits((value % 100_000_000) as u32);
        let mut zeros = 0;
        if high == 0 {
            // The last digit is written even if it is zero.
            zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
        } else {
            self.unsigned(high);
        }
        // One store of a whole word, taken back in part, is faster than a copy of varying length.
        self.bytes(&((digits | repeated(b'0')) >> (8 * zeros)).to_le_bytes());
        self.length -= zeros;
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self, count: usize) {
        self.flush();
        // By hand, because `Vec::reserve` would add some 800 bytes to every submission.
        let needed = self.length + count;
        if needed > self.buffer.len() {
            let mut larger = vec![0; needed + self.length.max(CAPACITY)];
            larger[..self.length].copy_from_slice(self.as_bytes());
            self.buffer = larger;
        }
    }
}
