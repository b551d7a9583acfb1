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

mod ahead;
mod lines;
mod tokens;

use std::slice::{from_raw_parts, from_raw_parts_mut};

pub use ahead::Ahead;

use crate::block::{count_line_breaks, is_blank, SPAN};
use crate::buffer::{between, Buffer};
use crate::{sys, Error, Result};

pub const CAPACITY: usize = 1 << 16;
/// The lead is room for a span that ends in the first token. Its last byte is the last one consumed
/// before the refill, and the others are zero.
const LEAD: usize = SPAN;

/// Reads some bytes into the slice and says how many. Zero is the end of input.
pub type Source = Box<dyn FnMut(&mut [u8]) -> Result<usize>>;

pub struct Window {
    // Unsafe code relies on `LEAD <= position <= end <= filled <= buffer.length - SPAN`, with each
    // pointer taken as its index. It also relies on this, unless the window is empty: no blank lies
    // between `end` and `filled + SPAN`, except at `end` itself.
    buffer: Buffer,
    pub position: *const u8,
    pub end: *const u8,
    filled: usize,
    /// How many bytes apart the digits of the last run are.
    pub stride: usize,
    /// Where the last run ends, or a place before the window.
    run_end: *const u8,
    /// The line breaks that refills have dropped.
    dropped_lines: u64,
    /// No source means standard input, which so needs no vtable.
    source: Option<Source>,
    started: bool,
    ended: bool,
}

impl Window {
    pub fn new(source: Option<Source>, capacity: usize) -> Box<Window> {
        let buffer = Buffer::new(LEAD + capacity + SPAN);
        let start = buffer.at(LEAD);
        Box::new(Window {
            position: start,
            end: start,
            filled: LEAD,
            stride: 0,
            run_end: start,
            buffer,
            dropped_lines: 0,
            source,
            started: false,
            ended: false,
        })
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        // SAFETY: `position <= end`.
        unsafe { between(self.position, self.end) }
    }

    /// Whether the window ends inside a token that goes on after it.
    pub fn is_cut(&self) -> bool {
        // SAFETY: the lead comes before `end`.
        !self.ended && !is_blank(unsafe { *self.end.sub(1) })
    }

    /// The last `length` bytes consumed, which must all have been since the last refill.
    pub fn last(&self, length: usize) -> &[u8] {
        let length = length.min(self.buffer.index_of(self.position));
        // SAFETY: that many bytes come before `position`.
        unsafe { between(self.position.sub(length), self.position) }
    }

    /// The token or line that ends at `position`, unless the input ended instead.
    pub fn last_read(&self, position: *const u8) -> Option<&[u8]> {
        let first = self.buffer.at(LEAD).cast_const();
        // SAFETY: the lead comes before `position` and `end`, and no step goes back further.
        unsafe {
            // The last refill brought nothing, or nothing but what is left of a byte-order mark.
            if self.end == first || *self.end.sub(4).cast::<[u8; 4]>() == [0, 0xef, 0xbb, 0] {
                return None;
            }
            let is_line = *position.sub(1) == b'\n';
            let mut end = position.sub(is_line.into());
            end = end.sub((*end.sub(1) == b'\r').into());
            let is_part = |byte| !is_blank(byte) || is_line && matches!(byte, b' ' | b'\t');
            let mut start = end;
            while start > first && is_part(*start.sub(1)) {
                start = start.sub(1);
            }
            Some(between(start, end))
        }
    }

    /// The line breaks before the byte that comes before `position`.
    #[inline(never)]
    pub fn past_lines(&self, position: *const u8) -> u64 {
        // Whole spans that end there start among the lead's zeros, so no bytes are left over.
        let last = self.buffer.index_of(position) - 1;
        // SAFETY: the spans end before `position`.
        let spans = unsafe { from_raw_parts(self.buffer.at(last % SPAN).cast(), last / SPAN) };
        self.dropped_lines + count_line_breaks(spans)
    }

    /// Consumes all that is left of the input, and returns it.
    pub fn rest(&mut self) -> Result<&[u8]> {
        while !self.ended {
            self.refill()?;
        }
        let length = self.unread().len();
        self.position = self.end;
        Ok(self.last(length))
    }

    /// Drops what was consumed, and reads until a blank arrives, the buffer is full or the input
    /// ends. It never waits for more than that, so an open pipe does not block it. Unread bytes stay,
    /// so it also serves to make the window longer.
    #[cold]
    #[inline(never)]
    pub fn refill(&mut self) -> Result {
        self.drop_consumed();
        // Only a token or line that fills the whole buffer leaves no room.
        let length = self.buffer.length;
        if self.filled + SPAN == length {
            self.buffer.grow(length);
        }
        // The window stays empty until the end, in case the source fails or panics.
        let start = self.buffer.at(LEAD);
        (self.position, self.end, self.run_end) = (start, start, start);
        self.end = loop {
            let count = self.read_more()?;
            let end = self.buffer.at(self.filled);
            // SAFETY: a span follows `filled`, and `count` bytes before it have just been read.
            let new = unsafe {
                end.write_bytes(0xff, SPAN);
                if self.ended {
                    *end = b'\n';
                }
                between(end.sub(count), end)
            };
            if count == 0 {
                break end;
            }
            if let Some(index) = new.iter().rposition(|&byte| is_blank(byte)) {
                break self.buffer.at(self.filled - count + index + 1);
            }
        };
        self.check_encoding()
    }

    /// Reads once, unless the input has ended or the buffer is full. Returns the number of new bytes.
    #[inline(never)]
    fn read_more(&mut self) -> Result<usize> {
        let room = self.buffer.length - SPAN - self.filled;
        // SAFETY: `filled <= buffer.length - SPAN`.
        let free = unsafe { from_raw_parts_mut(self.buffer.at(self.filled), room) };
        if self.ended || room == 0 {
            return Ok(0);
        }
        let count = match &mut self.source {
            None => sys::read_stdin(free)?,
            // A source may claim more bytes than it had room for.
            Some(source) => source(free)?.min(room),
        };
        self.ended = count == 0;
        self.filled += count;
        Ok(count)
    }

    fn drop_consumed(&mut self) {
        self.dropped_lines = self.past_lines(self.position);
        let consumed = self.buffer.index_of(self.position) - LEAD;
        self.filled -= consumed;
        // A long line is extended many times, and must not be copied each time.
        if consumed > 0 {
            let (start, kept) = (self.buffer.at(LEAD - 1), self.filled - (LEAD - 1));
            // SAFETY: both ranges start at `LEAD - 1` or later, and end by the old `filled`.
            unsafe { start.copy_from(start.add(consumed), kept) };
        }
    }

    /// A byte-order mark has no blank in it, so the first window holds all of it.
    fn check_encoding(&mut self) -> Result {
        if std::mem::replace(&mut self.started, true) {
            return Ok(());
        }
        // SAFETY: the filler makes up for a shorter input.
        let start = unsafe { from_raw_parts_mut(self.buffer.at(LEAD), 3) };
        // UTF-16 starts with its mark, FF FE or FE FF, or else has a zero in its first character.
        if let 0 | 0xfe = start[0].min(start[1]) {
            return Err(Error::empty().and(b"input line 1: this is UTF-16; save it as UTF-8"));
        }
        if let [0xef, 0xbb, 0xbf] = start {
            // The zero keeps the mark out of an error that quotes the first token or line.
            start[2] = 0;
            self.position = self.buffer.at(LEAD + 3);
        }
        Ok(())
    }
}
