//! The input buffer, seen through a window that ends at a blank.
//!
//! A token that starts in the window also ends in it, so parsers never meet a refill. The one
//! exception is a token that fills the whole buffer: see [`Window::is_cut`].

use crate::scan::{count_line_breaks, is_blank};
use crate::{sys, Error, Result};

const CAPACITY: usize = 1 << 16;
/// Room after the data for a blank that ends the last token, and for reading a word at a time.
const PADDING: usize = 16;

/// Reads some bytes into the slice and says how many. Zero is the end of input.
pub type Source = Box<dyn FnMut(&mut [u8]) -> Result<usize>>;

pub struct Window {
    // Unsafe code relies on `position <= end <= filled <= buffer.len() - PADDING`.
    buffer: Vec<u8>,
    position: usize,
    end: usize,
    filled: usize,
    /// The place of `buffer[0]`.
    origin: Place,
    /// `None` is standard input, which so needs no vtable.
    source: Option<Source>,
    started: bool,
    ended: bool,
}

/// A place in the input, as two line numbers.
#[derive(Clone, Copy)]
pub struct Place {
    line: u64,
    /// The line of the last byte before this place that is not blank.
    pub text_line: u64,
}

impl Window {
    #[inline]
    pub fn new(source: Option<Source>) -> Window {
        Window {
            buffer: vec![0; CAPACITY + PADDING],
            position: 0,
            end: 0,
            filled: 0,
            origin: Place {
                line: 1,
                text_line: 1,
            },
            source,
            started: false,
            ended: false,
        }
    }

    /// The unread part of the window.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        // SAFETY: `position <= end <= buffer.len()`.
        unsafe { self.buffer.get_unchecked(self.position..self.end) }
    }

    /// The unread part of the window and, after it, at least `PADDING` bytes of anything.
    #[inline]
    pub fn padded(&self) -> &[u8] {
        // SAFETY: `position <= buffer.len()`.
        unsafe { self.buffer.get_unchecked(self.position..) }
    }

    /// What was consumed since the last refill.
    #[inline]
    pub fn consumed(&self) -> &[u8] {
        // SAFETY: `position <= buffer.len()`.
        unsafe { self.buffer.get_unchecked(..self.position) }
    }

    /// Moves on by `count` bytes, but not past the window.
    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.position += count.min(self.end - self.position);
    }

    /// Whether the first `length` unread bytes are only the start of a token.
    #[inline]
    pub fn is_cut(&self, length: usize) -> bool {
        self.position + length == self.end && !self.ended
    }

    #[inline(never)]
    pub fn place(&self) -> Place {
        let consumed = self.consumed();
        let line = self.origin.line + count_line_breaks(consumed);
        let mut text_line = line;
        for &byte in consumed.iter().rev() {
            if !is_blank(byte) {
                return Place { line, text_line };
            }
            text_line -= u64::from(byte == b'\n');
        }
        Place {
            line,
            ..self.origin
        }
    }

    /// Doubles the buffer and refills it, for a token that is cut.
    #[cold]
    pub fn grow(&mut self) -> Result {
        if self.position == 0 {
            self.buffer.resize(self.buffer.len() * 2, 0);
        }
        self.refill()
    }

    /// Drops what was consumed, and reads until a blank arrives, the buffer is full or the input
    /// ends. It never waits for more than that, so an open pipe does not block it.
    #[cold]
    #[inline(never)]
    pub fn refill(&mut self) -> Result {
        self.origin = self.place();
        self.filled -= self.position;
        let start = self.buffer.as_mut_ptr();
        // SAFETY: `position` and the old `filled` were inside the buffer.
        unsafe { start.copy_from(start.add(self.position), self.filled) };
        (self.position, self.end) = (0, 0);

        let capacity = self.buffer.len() - PADDING;
        loop {
            // SAFETY: `filled <= capacity < buffer.len()`.
            let free = unsafe { self.buffer.get_unchecked_mut(self.filled..capacity) };
            if self.ended || free.is_empty() {
                self.end = self.filled;
                // SAFETY: as above.
                unsafe { *self.buffer.get_unchecked_mut(self.end) = b'\n' };
                break;
            }
            let count = match &mut self.source {
                None => sys::read_stdin(free)?,
                Some(source) => source(free)?,
            };
            // Indexing also stops a source that claims more bytes than it had room for.
            let last_blank = free[..count].iter().rposition(|&byte| is_blank(byte));
            self.ended = count == 0;
            self.filled += count;
            if let Some(place) = last_blank {
                self.end = self.filled - count + place + 1;
                break;
            }
        }
        self.check_encoding()
    }

    /// A byte-order mark has no blank in it, so the first window holds all of it.
    #[inline]
    fn check_encoding(&mut self) -> Result {
        if std::mem::replace(&mut self.started, true) {
            return Ok(());
        }
        let text = self.unread();
        // UTF-16 starts with its mark, FF FE or FE FF, or else has a zero in its first character.
        if text.iter().take(2).any(|&byte| byte == 0 || byte == 0xff) {
            return Err(Error::empty().and(b"input line 1: this is UTF-16; save it as UTF-8"));
        }
        if text.starts_with(b"\xef\xbb\xbf") {
            // The blank keeps the mark out of an error that quotes the first token.
            (self.position, self.buffer[2]) = (3, b' ');
        }
        Ok(())
    }
}
