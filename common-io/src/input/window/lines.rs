//! Finding lines.

use std::ops::Range;

use super::Window;
use crate::block::{is_blank, line_length};
use crate::Result;

/// What DOS editors put at the end of a file.
const CTRL_Z: u8 = 0x1a;

impl Window {
    /// Consumes a line, and returns it without its line end.
    pub fn line(&mut self) -> Result<Option<&[u8]>> {
        Ok(self.next_line()?.map(move |line| &self.buffer[line]))
    }

    /// As [`line`](Self::line), but the line must be UTF-8.
    pub fn text_line(&mut self) -> Result<Option<&str>> {
        let Some(line) = self.next_line()? else {
            return Ok(None);
        };
        let text = std::str::from_utf8(&self.buffer[line]);
        text.map(Some).map_err(|_| self.expected("UTF-8 text"))
    }

    /// Consumes a line, and returns its place in the buffer. After a token, a blank rest of that
    /// token's line does not count as one.
    #[inline]
    fn next_line(&mut self) -> Result<Option<Range<usize>>> {
        let mut is_after_token = !self.last(1).iter().copied().any(is_blank);
        loop {
            let Some(length) = self.find_line()? else {
                return Ok(None);
            };
            let start = self.buffer.index_of(self.position);
            self.position = self.buffer.at(start + length + 1);
            let line = &self.buffer[start..start + length];
            if !is_after_token || !line.iter().copied().all(is_blank) {
                return Ok(Some(
                    start..start + length - usize::from(line.ends_with(b"\r")),
                ));
            }
            is_after_token = false;
        }
    }

    /// Brings the next line and its line break into the window, and returns the length without that.
    #[inline]
    fn find_line(&mut self) -> Result<Option<usize>> {
        let mut length = 0;
        loop {
            length += line_length(&self.unread()[length..]);
            if length < self.unread().len() {
                return Ok(Some(length));
            }
            // Even at the end, this drops what was consumed, so that no error quotes it.
            let had_ended = self.ended;
            self.refill()?;
            if had_ended {
                return Ok(self.end_last_line());
            }
        }
    }

    /// Gives a last line the line break that it lacks, so that it reads as in a clean file.
    #[cold]
    fn end_last_line(&mut self) -> Option<usize> {
        let length = self.unread().len() - usize::from(self.unread().ends_with(&[CTRL_Z]));
        self.filled = self.buffer.index_of(self.position) + length;
        if length > 0 {
            self.buffer[self.filled] = b'\n';
            self.filled += 1;
        }
        self.end = self.buffer.at(self.filled);
        (length > 0).then_some(length)
    }
}
