//! Finding lines.

use std::ops::Range;

use super::InputBuffer;
use crate::block::{is_blank, line_length};
use crate::Result;

/// What DOS editors put at the end of a file.
const CTRL_Z: u8 = 0x1a;

impl InputBuffer {
    /// Consumes a line, and returns its place among the consumed bytes, without its line end. After a
    /// token, a blank rest of that token's line does not count as a line.
    pub fn line(&mut self) -> Result<Option<Range<usize>>> {
        let mut is_after_token = self
            .bytes
            .consumed()
            .last()
            .is_some_and(|&byte| !is_blank(byte));
        while let Some(length) = self.find_line()? {
            let start = self.bytes.consumed().len();
            let line = &self.bytes.consume(length + 1)[..length];
            if !is_after_token || !line.iter().copied().all(is_blank) {
                return Ok(Some(
                    start..start + length - usize::from(line.ends_with(b"\r")),
                ));
            }
            is_after_token = false;
        }
        Ok(None)
    }

    /// Reads until the next line and its line break are unread, and returns the length without that.
    #[inline]
    fn find_line(&mut self) -> Result<Option<usize>> {
        let mut length = 0;
        loop {
            length += line_length(&self.bytes.unread()[length..]);
            if length < self.bytes.unread().len() {
                return Ok(Some(length));
            }
            // Even at the end, this drops what was consumed, so that no error quotes it.
            let had_ended = self.has_ended;
            self.refill()?;
            if had_ended {
                return Ok(self.end_last_line());
            }
        }
    }

    /// Gives a last line the line break that it lacks, so that it reads as in a clean file.
    #[cold]
    fn end_last_line(&mut self) -> Option<usize> {
        let unread = self.bytes.unread();
        let length = unread.len() - usize::from(unread.ends_with(&[CTRL_Z]));
        self.bytes
            .replace_end(length, (length > 0).then_some(b'\n'));
        (length > 0).then_some(length)
    }
}
