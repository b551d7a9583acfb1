//! The standard streams, without locks.

mod buffered;
pub(crate) mod stderr;
mod stdin;
pub(crate) mod stdout;
mod utf8;

// A glob would also bring whatever a later std adds, and that might use std's own streams.
pub use ::std::io::{
    copy, empty, pipe, prelude, read_to_string, repeat, sink, BufRead, BufReader, Bytes, Chain,
    Cursor, Empty, Error, ErrorKind, IoSlice, IoSliceMut, IsTerminal, LineWriter, Lines,
    PipeReader, PipeWriter, Read, Repeat, Result, Seek, SeekFrom, Sink, Split, Take, Write,
};

use std::ffi::c_int;
use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::os::fd::{AsRawFd, RawFd};

use crate::system::{crash, libc};
pub use buffered::BufWriter;

macro_rules! streams {
    ($($function:ident: $handle:ident, $lock:ident, $file:expr;)*) => {$(
        #[non_exhaustive]
        pub struct $handle;

        pub struct $lock<'a>(PhantomData<&'a ()>);

        #[inline]
        pub fn $function() -> $handle {
            $handle
        }

        impl $handle {
            #[inline]
            pub fn lock(&self) -> $lock<'static> {
                $lock(PhantomData)
            }
        }

        streams!(@traits $handle, $handle, $file);
        streams!(@traits $lock<'_>, $lock, $file);
    )*};
    (@traits $stream:ty, $name:ident, $file:expr) => {
        impl AsRawFd for $stream {
            fn as_raw_fd(&self) -> RawFd {
                $file
            }
        }

        impl Debug for $stream {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(concat!(stringify!($name), " { .. }"))
            }
        }
    };
}

streams! {
    stdin: Stdin, StdinLock, libc::STDIN;
    stdout: Stdout, StdoutLock, libc::STDOUT;
    stderr: Stderr, StderrLock, libc::STDERR;
}

macro_rules! writers {
    ($module:ident: $($stream:ty),*) => {$(
        impl Write for $stream {
            #[inline]
            fn write(&mut self, bytes: &[u8]) -> Result<usize> {
                let taken = $module::taken_at_once(bytes);
                self.write_all(taken).map(|()| taken.len())
            }

            #[inline]
            fn write_vectored(&mut self, slices: &[IoSlice<'_>]) -> Result<usize> {
                slices.iter().map(|slice| self.write_all(slice).map(|()| slice.len())).sum()
            }

            #[inline]
            fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
                os_result($module::write(bytes))
            }

            #[inline]
            fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> Result<()> {
                os_result(write_formatted($module::write, arguments))
            }

            #[inline]
            fn flush(&mut self) -> Result<()> {
                os_result($module::flush())
            }
        }
    )*};
}

writers!(stdout: Stdout, &Stdout, StdoutLock<'_>);
writers!(stderr: Stderr, &Stderr, StderrLock<'_>);

/// The error is made in the caller, where the optimiser can see that it needs no dropping.
#[inline]
fn os_result(has_succeeded: bool) -> Result<()> {
    if has_succeeded {
        Ok(())
    } else {
        Err(last_error())
    }
}

/// The error that `errno` stands for, with its kind but not its number. On Rust 1.98, an error
/// with a number brings 2 KB of code that could describe it.
#[inline]
fn last_error() -> Error {
    kind_of(libc::errno()).into()
}

/// Only the errors that `read` and `write` can give are told apart.
#[inline(never)]
fn kind_of(errno: c_int) -> ErrorKind {
    match errno {
        libc::EPERM => ErrorKind::PermissionDenied,
        libc::EINTR => ErrorKind::Interrupted,
        libc::EAGAIN => ErrorKind::WouldBlock,
        libc::EISDIR => ErrorKind::IsADirectory,
        libc::EINVAL => ErrorKind::InvalidInput,
        libc::EFBIG => ErrorKind::FileTooLarge,
        libc::ENOSPC => ErrorKind::StorageFull,
        libc::EPIPE => ErrorKind::BrokenPipe,
        libc::ECONNRESET => ErrorKind::ConnectionReset,
        libc::EDQUOT => ErrorKind::QuotaExceeded,
        _ => ErrorKind::Other,
    }
}

/// Returns whether `write` took all of the text. As in std, a value that fails by itself is a
/// panic.
#[inline]
fn write_formatted(write: impl FnMut(&[u8]) -> bool, arguments: fmt::Arguments<'_>) -> bool {
    let mut sink = TextSink {
        write,
        has_failed: false,
    };
    let result = fmt::write(&mut sink, arguments);
    if result.is_err() && !sink.has_failed {
        crash();
    }
    result.is_ok()
}

struct TextSink<W> {
    write: W,
    has_failed: bool,
}

impl<W: FnMut(&[u8]) -> bool> fmt::Write for TextSink<W> {
    #[inline(never)]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.has_failed = !(self.write)(text.as_bytes());
        (!self.has_failed).then_some(()).ok_or(fmt::Error)
    }

    fn write_char(&mut self, character: char) -> fmt::Result {
        self.write_str(utf8::encode(character, &mut [0; 4]))
    }
}
