//! The input's buffer, and the slow paths that read from it.
//!
//! The unread bytes end with a blank, so a token that starts among them also ends there, and no parser
//! meets a refill. The start of a further token stays [pending](InputBytes). There are two exceptions: the
//! end of input, and a token that fills the whole buffer.

mod lines;
mod runs;
mod tokens;

use std::cell::Cell;

use crate::block::{count_line_breaks, is_blank, SPAN};
use crate::raw::InputBytes;
use crate::{sys, Error, Result};

pub const CAPACITY: usize = 1 << 16;
/// The index in the padding of the last byte that a refill has dropped. Only zeros come before it.
const LAST_DROPPED: usize = SPAN - 1;

/// Reads some bytes into the slice and says how many. Zero is the end of input.
pub type Source = Box<dyn FnMut(&mut [u8]) -> Result<usize>>;

pub struct InputBuffer {
    pub bytes: InputBytes,
    /// How far the search for runs of digits has come, as a count of consumed bytes.
    run_end: Cell<usize>,
    /// How far the count of line breaks has come, as a count of consumed bytes.
    counted: Cell<usize>,
    /// The line breaks before that place, with those that refills have dropped.
    line_breaks: Cell<u64>,
    /// No source means standard input, which so needs no vtable.
    source: Option<Source>,
    has_started: bool,
    has_ended: bool,
}

impl InputBuffer {
    #[inline]
    pub fn new(source: Option<Source>, capacity: usize) -> InputBuffer {
        InputBuffer {
            bytes: InputBytes::new(capacity),
            run_end: Cell::new(0),
            counted: Cell::new(LAST_DROPPED),
            line_breaks: Cell::new(0),
            source,
            has_started: false,
            has_ended: false,
        }
    }

    /// A buffer whose whole input is `text`, so that it needs no source and no refill.
    #[inline]
    pub fn holding(text: &[u8]) -> Result<InputBuffer> {
        // The spare byte is for the line break that a last line is given.
        let mut buffer = InputBuffer::new(None, text.len() + 1);
        buffer.bytes.read_with(|free| {
            free[..text.len()].copy_from_slice(text);
            Ok(text.len())
        })?;
        buffer.bytes.release_all_but(0);
        (buffer.has_started, buffer.has_ended) = (true, true);
        Ok(buffer)
    }

    #[inline]
    pub fn is_stdin(&self) -> bool {
        self.source.is_none()
    }

    /// Whether the unread bytes end inside a token that goes on after them.
    pub fn is_cut(&self) -> bool {
        let last = self.bytes.unread().last().or(self.bytes.consumed().last());
        !self.has_ended && last.is_some_and(|&byte| !is_blank(byte))
    }

    /// How many line breaks come before the last of the `consumed` bytes. It goes on from where the last
    /// call has stopped, so that an error which the solution handles does not pay for the whole buffer.
    #[inline(never)]
    pub fn lines_before(&self, consumed: &[u8]) -> u64 {
        let last = consumed.len() - 1;
        let new = &consumed[self.counted.replace(last)..last];
        let count = self.line_breaks.get() + count_line_breaks(new);
        self.line_breaks.set(count);
        count
    }

    /// Consumes all that is left of the input, and returns its length.
    pub fn skip_rest(&mut self) -> Result<usize> {
        while !self.has_ended {
            self.refill()?;
        }
        Ok(self.bytes.consume(usize::MAX).len())
    }

    /// Drops what was consumed, and reads until a blank arrives, the buffer is full or the input
    /// ends. It never waits for more than that, so an open pipe does not block it. Unread bytes stay,
    /// so it also serves to see more of a long token or line.
    #[cold]
    #[inline(never)]
    pub fn refill(&mut self) -> Result {
        self.lines_before(self.bytes.consumed());
        self.counted.set(LAST_DROPPED);
        self.run_end.set(0);
        self.bytes.make_room();
        let pending = loop {
            let new = self.read_once()?;
            match new.iter().rev().position(|&byte| is_blank(byte)) {
                Some(after_blank) => break after_blank,
                None if new.is_empty() => break 0,
                None => {}
            }
        };
        self.bytes.release_all_but(pending);
        self.check_encoding()
    }

    /// Reads once, unless the input has ended or the buffer is full. Returns the new bytes.
    #[inline(never)]
    fn read_once(&mut self) -> Result<&[u8]> {
        let (source, has_ended) = (&mut self.source, &mut self.has_ended);
        self.bytes.read_with(|free| {
            let count = match source {
                _ if *has_ended => 0,
                None => sys::read_stdin(free)?,
                Some(source) => source(free)?,
            };
            *has_ended = count == 0;
            Ok(count)
        })
    }

    /// A byte-order mark has no blank in it, so the first refill brings all of it.
    #[inline]
    fn check_encoding(&mut self) -> Result {
        if std::mem::replace(&mut self.has_started, true) {
            return Ok(());
        }
        let text = self.bytes.unread();
        // UTF-16 starts with its mark, or else has a zero in its first character.
        let has_mark = text.starts_with(b"\xff\xfe") || text.starts_with(b"\xfe\xff");
        if has_mark || matches!(text, [0, ..] | [_, 0, ..]) {
            return Err(Error::empty().and(b"input line 1: this is UTF-16; save it as UTF-8"));
        }
        if text.starts_with(b"\xef\xbb\xbf") {
            // The mark must not pass for a token that has been read.
            self.bytes.consume(3);
            self.bytes.blank_out_last();
            if self.bytes.unread().is_empty() {
                return self.refill();
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_byte_is_searched_for_a_line_break_twice() {
        let buffer = InputBuffer::new(None, 1);
        let consumed = |text: &[u8]| [&[0; SPAN], text].concat();
        assert_eq!(buffer.lines_before(&consumed(b"a\nb\nc")), 2);
        // Counting again from the start would miss the two line breaks that are gone.
        assert_eq!(buffer.lines_before(&consumed(b"a b c\nd")), 3);
    }
}
