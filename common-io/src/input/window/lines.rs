//! Finding lines.

use super::Window;
use crate::block::{is_blank, line_length};
use crate::Result;

/// What DOS editors put at the end of a file.
const CTRL_Z: u8 = 0x1a;

impl Window {
    /// Consumes a line, and returns it without its line end. After a token, a blank rest of that
    /// token's line does not count as one.
    pub fn line(&mut self) -> Result<Option<&[u8]>> {
        let mut is_after_token = !is_blank(self.buffer[self.position - 1]);
        loop {
            let Some(length) = self.find_line()? else {
                return Ok(None);
            };
            let start = self.position;
            self.consume(length + 1);
            let line = start..start + length;
            if !is_after_token || !self.buffer[line.clone()].iter().all(|&byte| is_blank(byte)) {
                let line = &self.buffer[line];
                return Ok(Some(line.strip_suffix(b"\r").unwrap_or(line)));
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
        if length == 0 {
            (self.end, self.filled) = (self.position, self.position);
            return None;
        }
        self.buffer[self.position + length] = b'\n';
        self.filled = self.position + length + 1;
        self.end = self.filled;
        Some(length)
    }
}
