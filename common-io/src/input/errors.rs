//! Errors that name a place in the input.

use super::window::Window;
use super::Reader;
use crate::{Error, Writable};

/// How much of a token an error quotes, in bytes.
const MAX_QUOTED: usize = 40;

impl Reader {
    /// An error at the current line: that of the last byte read.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("\n5\n");
    /// let n: u32 = input.read()?;
    /// assert_eq!(input.error((n, " is odd")).to_string(), "input line 2: 5 is odd");
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn error(&self, message: impl Writable) -> Error {
        self.window
            .error_at(self.position)
            .and(b": ")
            .and_write(message)
    }

    /// An error that quotes the token or line just read, or says that the input has ended. Call it
    /// straight after the read: [`at_end`](Self::at_end) moves on.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("maybe");
    /// input.token()?;
    /// let error = input.expected("yes or no");
    /// assert_eq!(error.to_string(), r#"input line 1: expected yes or no, found "maybe""#);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn expected(&self, what: &str) -> Error {
        self.window.expected_at(self.position, what.as_bytes())
    }
}

impl Window {
    pub(super) fn expected(&self, what: &str) -> Error {
        self.expected_at(self.position, what.as_bytes())
    }

    fn error_at(&self, position: *const u8) -> Error {
        let error = Error::empty().and(b"input line ");
        error.and_write(self.past_lines(position) + 1)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn expected_at(&self, position: *const u8, what: &[u8]) -> Error {
        let error = self.error_at(position).and(b": expected ").and(what);
        let Some(found) = self.last_read(position) else {
            return error.and(b", found the end of input");
        };
        let (mut length, mut close) = (found.len(), &b"\""[..]);
        if length > MAX_QUOTED {
            (length, close) = (MAX_QUOTED, b"...\"");
            // A character has up to three bytes after its first, and must not be cut.
            while length > MAX_QUOTED - 3 && found[length] & 0xc0 == 0x80 {
                length -= 1;
            }
        }
        let found = found.get(..length).unwrap_or(found);
        error.and(b", found \"").and(found).and(close)
    }
}
