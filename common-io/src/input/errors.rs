//! Errors that name a place in the input.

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
        self.error_here().and(b": ").and_write(message)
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
    #[cold]
    #[inline(never)]
    pub fn expected(&self, what: &str) -> Error {
        self.and_found(self.error_here().and(b": expected ").and(what.as_bytes()))
    }

    #[inline]
    fn error_here(&self) -> Error {
        let error = Error::empty().and(b"input line ");
        error.and_write(self.window.past_lines() + 1)
    }

    /// Ends the message with what was just read.
    #[inline]
    pub(super) fn and_found(&self, error: Error) -> Error {
        let Some(found) = self.window.last_read() else {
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
