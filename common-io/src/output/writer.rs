//! Buffered output.

use std::fmt;

use super::{table, Writable};
use crate::raw::Appender;
use crate::sys::{self, ExitHook};

/// Collects output in a 64 KiB buffer. Each call takes time linear in the bytes that it writes.
///
/// No method returns an error, because a solution can do nothing about one. If standard output
/// cannot be written, the program says why and exits with status 1; if it is a pipe that nobody
/// reads any more, the program ends quietly.
pub struct Writer {
    pub(super) appender: Appender,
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
        Writer::new(false)
    }

    #[inline]
    pub(crate) fn stdout() -> Writer {
        Writer::new(true)
    }

    #[inline(never)]
    fn new(is_stdout: bool) -> Writer {
        table::prepare();
        // Someone who types the input wants each answer before typing more. Nobody reads more answers
        // than this, and a generator that is started from a shell must not stay slow.
        let unbuffered_writes = if is_stdout && sys::stdin_is_terminal() {
            u16::MAX
        } else {
            0
        };
        Writer {
            appender: Appender::new(is_stdout, unbuffered_writes),
        }
    }

    #[inline(always)]
    pub(crate) fn exit_hook(&mut self) -> Option<ExitHook> {
        self.appender.exit_hook()
    }

    /// What has not been sent yet: for a writer [in memory](Self::in_memory), everything.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        self.appender.text()
    }

    /// Writes a value. A tuple's parts follow each other with nothing between them.
    ///
    /// ```
    /// let mut output = common_io::Writer::in_memory();
    /// output.write(("Case ", 1, ':'));
    /// assert_eq!(output.as_bytes(), b"Case 1:");
    /// ```
    // rustc quotes the line of a bound that fails, so the comment there is advice in its error. The
    // attribute for such advice does not compile before Rust 1.78.
    #[inline(always)]
    pub fn write<T>(&mut self, value: T)
    where
        T: Writable, // Write a float as `Fixed(x, 6)`, and a list as `Join(&list, ' ')`.
    {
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
    pub fn line<T>(&mut self, value: T)
    where
        T: Writable, // Write a float as `Fixed(x, 6)`, and a list as `Join(&list, ' ')`.
    {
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
        self.appender.flush();
    }

    /// Long text goes a piece at a time, so that the buffer need not hold a copy of it.
    #[inline]
    pub(crate) fn text(&mut self, text: &[u8]) {
        for piece in text.chunks(u8::MAX.into()) {
            self.appender.append(|room| {
                room[..piece.len()].copy_from_slice(piece);
                piece.len() as u8
            });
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
                self.output.appender.set_held(self.was_held);
            }
        }

        let was_held = self.appender.set_held(true);
        write(
            Hold {
                was_held,
                output: self,
            }
            .output,
        );
        self.appender.flush_if_due();
    }
}
