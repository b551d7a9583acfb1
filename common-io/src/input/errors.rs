//! Errors that name a place in the input.

use super::buffer::InputBuffer;
use super::Reader;
use crate::block::is_blank;
use crate::{Error, Writable};

/// How much of a token an error quotes, in bytes.
pub const MAX_QUOTED: usize = 40;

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
        self.cursor
            .buffer()
            .error_after(self.cursor.consumed())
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
        self.cursor
            .buffer()
            .expected_after(self.cursor.consumed(), what.as_bytes())
    }
}

impl InputBuffer {
    pub(super) fn expected(&self, what: &str) -> Error {
        self.expected_after(self.bytes.consumed(), what.as_bytes())
    }

    fn error_after(&self, consumed: &[u8]) -> Error {
        Error::empty()
            .and(b"input line ")
            .and_write(self.lines_before(consumed) + 1)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn expected_after(&self, consumed: &[u8], what: &[u8]) -> Error {
        let error = self.error_after(consumed).and(b": expected ").and(what);
        if self.bytes.is_empty() {
            return error.and(b", found the end of input");
        }
        let found = last_token_or_line(consumed);
        let (mut length, mut close) = (found.len(), &b"\""[..]);
        if length > MAX_QUOTED {
            (length, close) = (MAX_QUOTED, b"...\"");
            // A character has up to three bytes after its first, and must not be cut.
            while length > MAX_QUOTED - 3 && found[length] & 0xc0 == 0x80 {
                length -= 1;
            }
        }
        error.and(b", found \"").and(&found[..length]).and(close)
    }
}

fn last_token_or_line(consumed: &[u8]) -> &[u8] {
    let (text, is_line) = match consumed {
        [line @ .., b'\r', b'\n'] | [line @ .., b'\n'] => (line, true),
        token => (token, false),
    };
    let is_outside = |&byte: &u8| is_blank(byte) && !(is_line && matches!(byte, b' ' | b'\t'));
    text.rsplit(is_outside).next().unwrap_or_default()
}
