//! Finding runs of single digits that are evenly spaced, such as ` 4 0 7 1` or `\r\n4\r\n0\r\n7`.

use super::InputBuffer;
use crate::block::{first, has_digits_like};

/// A run's first 16 bytes, with a bit for each digit, if the digits are 4, 2 or 3 bytes apart. Bits 1
/// and 2 tell the three apart, and are the index. No run has both, so the last entry cannot match.
const RUN_STARTS: [u16; 4] = [0x8888, 0xaaaa, 0x4924, 0];
/// A run is checked in steps of this many bytes, which each of those distances divides.
const STEP: usize = 12;
/// How far a run is checked, in bytes. The work is wasted if the digits are not read as integers.
const MAX_LENGTH: usize = 4096;

/// A run starts with blanks, and ends with a digit. At least four more unread bytes follow it.
pub struct DigitRun {
    /// How many bytes apart the digits are.
    pub stride: usize,
    pub length: usize,
}

impl InputBuffer {
    /// The run that starts `unread`, after `position` consumed bytes. `tokens` has a bit for each of the
    /// first unread bytes that is not blank.
    #[inline]
    pub fn digit_run(&self, position: usize, unread: &[u8], tokens: u64) -> Option<DigitRun> {
        // If another kind of read has left a run, checking it again would make each digit pay for all of it.
        if tokens as u16 != RUN_STARTS[tokens as usize / 2 % 4] || position < self.run_end.get() {
            return None;
        }
        let text = &unread[..unread.len().min(MAX_LENGTH)];
        let (model, mut rest) = (first(text)?, text);
        while first(rest).is_some_and(|block| has_digits_like(block, model)) {
            rest = &rest[STEP..];
        }
        let run = DigitRun {
            stride: tokens.trailing_zeros() as usize + 1,
            length: text.len() - rest.len(),
        };
        self.run_end.set(position + run.length);
        (run.length > 0).then_some(run)
    }
}
