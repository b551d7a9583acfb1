//! Finding a token of any length.

use super::Window;
use crate::block::{self, is_blank};
use crate::Result;

impl Window {
    /// Moves on to a token. The window is then empty only at the end of input.
    #[cold]
    #[inline(never)]
    pub fn skip_blanks(&mut self) -> Result {
        loop {
            if self.position == self.end {
                self.refill()?;
            }
            match self.unread() {
                &[byte, ..] if is_blank(byte) => self.position = self.position.wrapping_add(1),
                _ => return Ok(()),
            }
        }
    }

    /// Consumes blanks and a token however far they go, and returns the token's length. A token of
    /// `longest` bytes or more may be cut off.
    #[cold]
    #[inline(never)]
    pub fn find_token(&mut self, longest: usize) -> Result<usize> {
        // At the end of input, the blank at `end` makes the token empty.
        self.skip_blanks()?;
        let mut length = 0;
        loop {
            // SAFETY: the span starts by `end`.
            let blanks = block::blanks(unsafe { &*self.position.add(length).cast() });
            length += blanks.trailing_zeros() as usize;
            if blanks != 0 {
                break;
            }
            if length > self.unread().len() {
                length = self.unread().len();
                if length >= longest {
                    break;
                }
                self.refill()?;
            }
        }
        self.position = self.position.wrapping_add(length);
        Ok(length)
    }

    /// Consumes blanks and a whole token, and returns the token's length.
    #[cold]
    #[inline(never)]
    pub fn token_length(&mut self, is_required: bool) -> Result<usize> {
        match self.find_token(usize::MAX)? {
            0 if is_required => Err(self.expected("a token")),
            length => Ok(length),
        }
    }
}
