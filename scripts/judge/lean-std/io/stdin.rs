//! Standard input.

use std::io::{BufRead, Error, ErrorKind, IoSliceMut, Lines, Read, Result};

use super::{last_error, utf8, Stdin, StdinLock};
use crate::system::{self, libc};

/// std reads this far ahead, which a program sees if it also reads the stream in another way.
const READ_AHEAD: usize = 8 << 10;
/// Reading to the end takes larger pieces.
const CAPACITY: usize = 64 << 10;

#[repr(C)]
struct Buffer {
    /// The unread bytes are those from `start` to `end`.
    start: usize,
    end: usize,
    bytes: [u8; CAPACITY],
}

static mut BUFFER: Buffer = Buffer {
    start: 0,
    end: 0,
    bytes: [0; CAPACITY],
};

/// An error that is small, and needs no dropping, until the caller makes an [`Error`] of it.
enum Failure {
    /// `errno` says what went wrong.
    System,
    NotUtf8,
}

type Count = std::result::Result<usize, Failure>;

impl From<Failure> for Error {
    #[inline]
    fn from(failure: Failure) -> Error {
        match failure {
            Failure::System => last_error(),
            Failure::NotUtf8 => ErrorKind::InvalidData.into(),
        }
    }
}

impl Stdin {
    #[inline]
    pub fn read_line(&self, line: &mut String) -> Result<usize> {
        self.lock().read_line(line)
    }

    #[inline]
    pub fn lines(self) -> Lines<StdinLock<'static>> {
        self.lock().lines()
    }
}

macro_rules! readers {
    ($($stream:ty),*) => {$(
        impl Read for $stream {
            #[inline]
            fn read(&mut self, target: &mut [u8]) -> Result<usize> {
                Ok(buffer().read(target)?)
            }

            fn read_vectored(&mut self, targets: &mut [IoSliceMut<'_>]) -> Result<usize> {
                let count = buffer().fill(READ_AHEAD)?.read_vectored(targets)?;
                buffer().consume(count);
                Ok(count)
            }

            #[inline]
            fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
                Ok(append(bytes, None)?)
            }

            #[inline]
            fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
                Ok(append_text(text, None)?)
            }
        }
    )*};
}

readers!(Stdin, &Stdin, StdinLock<'_>);

impl BufRead for StdinLock<'_> {
    #[inline]
    fn fill_buf(&mut self) -> Result<&[u8]> {
        Ok(buffer().fill(READ_AHEAD)?)
    }

    #[inline]
    fn consume(&mut self, count: usize) {
        buffer().consume(count);
    }

    #[inline]
    fn read_until(&mut self, delimiter: u8, bytes: &mut Vec<u8>) -> Result<usize> {
        Ok(append(bytes, Some(delimiter))?)
    }

    #[inline]
    fn read_line(&mut self, line: &mut String) -> Result<usize> {
        Ok(append_text(line, Some(b'\n'))?)
    }
}

#[inline]
fn buffer() -> &'static mut Buffer {
    let buffer = system::in_register(&raw mut BUFFER);
    // SAFETY: only one thread ever runs. A reference outlives its call only as the result of
    // `fill_buf`, and a program that read again while it kept that lock would deadlock under std.
    unsafe { &mut *buffer }
}

/// Appends the input up to and including `delimiter`, or else up to its end.
#[inline(never)]
fn append(bytes: &mut Vec<u8>, delimiter: Option<u8>) -> Count {
    let (buffer, old_length) = (buffer(), bytes.len());
    loop {
        let unread = match buffer.fill(delimiter.map_or(CAPACITY, |_| READ_AHEAD)) {
            Ok(unread) => unread,
            Err(_) if libc::errno() == libc::EINTR => continue,
            Err(failure) => return Err(failure),
        };
        let found = delimiter.and_then(|delimiter| up_to(unread, delimiter));
        let (piece, is_last) = (
            found.unwrap_or(unread),
            found.is_some() || unread.is_empty(),
        );
        extend(bytes, piece);
        buffer.start += piece.len();
        if is_last {
            return Ok(bytes.len() - old_length);
        }
    }
}

/// This is out of line, or it would be repeated for each way in which `piece` can end.
#[inline(never)]
fn extend(bytes: &mut Vec<u8>, piece: &[u8]) {
    bytes.extend_from_slice(piece);
}

/// As in std, bytes that are not UTF-8 are consumed, and leave `text` as it was.
#[inline(never)]
fn append_text(text: &mut String, delimiter: Option<u8>) -> Count {
    // SAFETY: the vector only grows, and what it gains is taken away again unless it is UTF-8.
    unsafe {
        let (old_length, bytes) = (text.len(), text.as_mut_vec());
        let count = append(bytes, delimiter);
        if utf8::is_valid(bytes.get_unchecked(old_length..)) {
            return count;
        }
        bytes.set_len(old_length);
        count.and(Err(Failure::NotUtf8))
    }
}

/// The start of `bytes` that ends with the first `delimiter`.
#[inline]
fn up_to(bytes: &[u8], delimiter: u8) -> Option<&[u8]> {
    // SAFETY: `memchr` is given one slice, and points into it if it finds the byte.
    unsafe {
        let found = libc::memchr(bytes.as_ptr(), delimiter.into(), bytes.len());
        (!found.is_null()).then(|| bytes.get_unchecked(..=found.addr() - bytes.as_ptr().addr()))
    }
}

impl Buffer {
    /// The unread bytes. If there are none, it first reads up to `max`, which must fit the buffer.
    #[inline]
    fn fill(&mut self, max: usize) -> std::result::Result<&[u8], Failure> {
        if self.start == self.end {
            (self.start, self.end) = (0, read_once(&mut self.bytes[..max])?);
        }
        // SAFETY: `start` never passes `end`, and a read gives no more than it was asked for.
        Ok(unsafe { self.bytes.get_unchecked(self.start..self.end) })
    }

    #[inline]
    fn consume(&mut self, count: usize) {
        self.start += count.min(self.end - self.start);
    }

    #[inline]
    fn read(&mut self, target: &mut [u8]) -> Count {
        if self.start == self.end && target.len() >= READ_AHEAD {
            return read_once(target);
        }
        // Reading from a slice cannot fail.
        let count = self.fill(READ_AHEAD)?.read(target).unwrap_or(0);
        self.start += count;
        Ok(count)
    }
}

/// As in std, a closed stream is an empty one.
#[inline(never)]
fn read_once(target: &mut [u8]) -> Count {
    // SAFETY: the pointer and the length are those of one slice.
    match usize::try_from(unsafe { libc::read(libc::STDIN, target.as_mut_ptr(), target.len()) }) {
        Ok(count) => Ok(count),
        Err(_) if libc::errno() == libc::EBADF => Ok(0),
        Err(_) => Err(Failure::System),
    }
}
