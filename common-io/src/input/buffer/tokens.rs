//! Finding a token of any length.

use super::InputBuffer;
use crate::block::{self, is_blank};
use crate::Result;

impl InputBuffer {
    /// Moves on to a token. Nothing is then unread only at the end of input.
    #[cold]
    #[inline(never)]
    pub fn skip_blanks(&mut self) -> Result {
        loop {
            if self.bytes.unread().is_empty() {
                self.refill()?;
            }
            match self.bytes.unread() {
                &[byte, ..] if is_blank(byte) => self.bytes.consume(1),
                _ => return Ok(()),
            };
        }
    }

    /// Consumes blanks and a token, however far they go. A token of `longest` bytes or more may be cut
    /// off. At the end of input, the token is empty.
    #[cold]
    #[inline(never)]
    pub fn take_token(&mut self, longest: usize) -> Result<&[u8]> {
        self.skip_blanks()?;
        let mut length = 0;
        loop {
            let (blanks, unread) = (
                block::blanks(self.bytes.span_at(length)),
                self.bytes.unread().len(),
            );
            length += blanks.trailing_zeros() as usize;
            if length >= unread && !self.has_ended && unread < longest {
                length = unread;
                self.refill()?;
            } else if length >= unread || blanks != 0 {
                return Ok(self.bytes.consume(length));
            }
        }
    }

    /// Consumes blanks and a whole token, and returns the token's length.
    #[cold]
    #[inline(never)]
    pub fn skip_token(&mut self, is_required: bool) -> Result<usize> {
        match self.take_token(usize::MAX)?.len() {
            0 if is_required => Err(self.expected("a token")),
            length => Ok(length),
        }
    }
}
