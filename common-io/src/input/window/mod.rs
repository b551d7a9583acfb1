//! The input buffer, seen through a window that ends at a blank.
//!
//! ```text
//! | lead | consumed | unread    | start of a token | filler |
//! 0      LEAD       position    end                filled
//! ```
//!
//! A token that starts in the window also ends in it, so parsers never meet a refill. At the end of
//! input, `end` is `filled`, and the filler starts with a blank to end the last token. A token that
//! fills the whole buffer is cut at `end`, and has no blank in sight until the buffer has grown.

mod lines;
mod tokens;

pub use tokens::Wanted;

use tokens::Ahead;

use super::token::Token;
use crate::block::{count_line_breaks, is_blank, SPAN};
use crate::buffer::Buffer;
use crate::{sys, Error, Result};

pub const CAPACITY: usize = 1 << 16;
/// The lead is room for a span that ends in the first token. Its last byte is the last one consumed
/// before the refill, and the others are zero.
const LEAD: usize = SPAN;

/// Reads some bytes into the slice and says how many. Zero is the end of input.
pub type Source = Box<dyn FnMut(&mut [u8]) -> Result<usize>>;

pub struct Window {
    // Unsafe code relies on `LEAD <= position <= end <= filled <= buffer.len() - SPAN`. It also
    // relies on this, unless the window is empty: no blank lies between `end` and `filled + SPAN`,
    // except at `end` itself.
    buffer: Buffer,
    position: usize,
    end: usize,
    filled: usize,
    ahead: Ahead,
    /// The line breaks that refills have dropped.
    dropped_lines: u64,
    /// No source means standard input, which so needs no vtable.
    source: Option<Source>,
    started: bool,
    ended: bool,
}

impl Window {
    #[inline]
    pub fn new(source: Option<Source>) -> Window {
        let mut buffer = Buffer::EMPTY;
        buffer.grow(LEAD + CAPACITY + SPAN);
        Window {
            buffer,
            position: LEAD,
            end: LEAD,
            filled: LEAD,
            ahead: Ahead::UNKNOWN,
            dropped_lines: 0,
            source,
            started: false,
            ended: false,
        }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        // SAFETY: `position <= end <= buffer.len()`.
        unsafe { self.buffer.get_unchecked(self.position..self.end) }
    }

    /// The last `length` bytes consumed, or all since the last refill if they are fewer.
    #[inline]
    pub fn last(&self, length: usize) -> &[u8] {
        let start = self.position - length.min(self.position - LEAD);
        // SAFETY: `LEAD <= start <= position <= buffer.len()`.
        unsafe { self.buffer.get_unchecked(start..self.position) }
    }

    /// The unread bytes, after a refill if there were none.
    #[inline]
    pub fn fill(&mut self) -> Result<&[u8]> {
        if self.position == self.end {
            self.refill()?;
        }
        Ok(self.unread())
    }

    /// Moves on by `count` bytes, but not past the window.
    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.position += count.min(self.end - self.position);
        self.ahead = Ahead::UNKNOWN;
    }

    /// Moves on to a token. The window is then empty only at the end of input.
    #[inline]
    pub fn skip_blanks(&mut self) -> Result {
        self.ahead = Ahead::UNKNOWN;
        while self.fill()?.first().is_some_and(|&byte| is_blank(byte)) {
            self.position += 1;
        }
        Ok(())
    }

    /// The token or line just read, unless the input ended instead.
    #[inline]
    pub fn last_read(&self) -> Option<&[u8]> {
        // SAFETY: each `index` is from `LEAD - 1` to `end`.
        let before = |index: usize| unsafe { *self.buffer.get_unchecked(index - 1) };
        // SAFETY: `4 <= LEAD <= end`.
        let last_bytes = unsafe { array(&self.buffer, self.end - 4) };
        // The last refill brought nothing, or nothing but what is left of a byte-order mark.
        if self.end == LEAD || *last_bytes == [0, 0xef, 0xbb, 0] {
            return None;
        }
        let is_line = before(self.position) == b'\n';
        let mut end = self.position - usize::from(is_line);
        end -= usize::from(before(end) == b'\r');
        let mut start = end;
        while start > LEAD
            && (!is_blank(before(start)) || is_line && matches!(before(start), b' ' | b'\t'))
        {
            start -= 1;
        }
        // SAFETY: `start <= end <= position`.
        Some(unsafe { self.buffer.get_unchecked(start..end) })
    }

    /// The line breaks before the last byte consumed.
    #[inline(never)]
    pub fn past_lines(&self) -> u64 {
        // Whole spans that end there start among the lead's zeros, so no bytes are left over.
        let (start, count) = ((self.position - 1) % SPAN, (self.position - 1) / SPAN);
        // SAFETY: the spans end before `position`.
        let spans =
            unsafe { std::slice::from_raw_parts(self.buffer.as_ptr().add(start).cast(), count) };
        self.dropped_lines + count_line_breaks(spans)
    }

    /// Extends the window to the end of input.
    pub fn fill_fully(&mut self) -> Result {
        while !self.ended {
            self.refill()?;
        }
        Ok(())
    }

    /// Drops what was consumed, and reads until a blank arrives, the buffer is full or the input
    /// ends. It never waits for more than that, so an open pipe does not block it. Unread bytes stay,
    /// so it also serves to make the window longer.
    #[cold]
    #[inline(never)]
    pub fn refill(&mut self) -> Result {
        self.drop_consumed();
        // Only a token or line that fills the whole buffer leaves no room.
        let length = self.buffer.len();
        if self.filled + SPAN == length {
            self.buffer.grow(length);
        }
        // The window stays empty until the end, in case the source fails or panics.
        self.end = loop {
            let count = self.read_more()?;
            // SAFETY: `filled + SPAN <= buffer.len()`.
            let filler = unsafe {
                self.buffer
                    .get_unchecked_mut(self.filled..self.filled + SPAN)
            };
            filler.fill(0xff);
            if self.ended {
                filler[0] = b'\n';
            }
            if count == 0 {
                break self.filled;
            }
            // SAFETY: those bytes have just been read.
            let new = unsafe { self.buffer.get_unchecked(self.filled - count..self.filled) };
            if let Some(index) = new.iter().rposition(|&byte| is_blank(byte)) {
                break self.filled - count + index + 1;
            }
        };
        self.check_encoding()
    }

    /// Reads once, unless the input has ended or the buffer is full. Returns the number of new bytes.
    #[inline(never)]
    fn read_more(&mut self) -> Result<usize> {
        let capacity = self.buffer.len() - SPAN;
        // SAFETY: `filled <= capacity < buffer.len()`.
        let free = unsafe { self.buffer.get_unchecked_mut(self.filled..capacity) };
        if self.ended || free.is_empty() {
            return Ok(0);
        }
        let count = match &mut self.source {
            None => sys::read_stdin(free)?,
            // A source may claim more bytes than it had room for.
            Some(source) => source(free)?.min(free.len()),
        };
        self.ended = count == 0;
        self.filled += count;
        Ok(count)
    }

    #[inline]
    fn drop_consumed(&mut self) {
        self.dropped_lines = self.past_lines();
        let (start, kept) = (self.buffer.as_mut_ptr(), self.filled - self.position);
        // A long line is extended many times, and must not be copied each time.
        if self.position > LEAD {
            // SAFETY: both ranges start at `LEAD - 1` or later, and end by `filled`.
            unsafe {
                start
                    .add(LEAD - 1)
                    .copy_from(start.add(self.position - 1), kept + 1)
            };
        }
        (self.position, self.end, self.filled) = (LEAD, LEAD, LEAD + kept);
        self.ahead = Ahead::UNKNOWN;
    }

    /// A byte-order mark has no blank in it, so the first window holds all of it.
    #[inline]
    fn check_encoding(&mut self) -> Result {
        if std::mem::replace(&mut self.started, true) {
            return Ok(());
        }
        // SAFETY: the filler makes up for a shorter input.
        let start = unsafe { self.buffer.get_unchecked_mut(LEAD..LEAD + 3) };
        // UTF-16 starts with its mark, FF FE or FE FF, or else has a zero in its first character.
        if let 0 | 0xfe = start[0].min(start[1]) {
            return Err(Error::empty().and(b"input line 1: this is UTF-16; save it as UTF-8"));
        }
        if let [0xef, 0xbb, 0xbf] = start {
            // The zero keeps the mark out of an error that quotes the first token or line.
            start[2] = 0;
            self.position += 3;
        }
        Ok(())
    }
}

/// # Safety
///
/// `start + N` is at most `buffer.len()`.
#[inline]
unsafe fn array<const N: usize>(buffer: &[u8], start: usize) -> &[u8; N] {
    debug_assert!(start + N <= buffer.len());
    // SAFETY: the caller promises that these bytes are in the buffer.
    unsafe { &*buffer.as_ptr().add(start).cast() }
}
