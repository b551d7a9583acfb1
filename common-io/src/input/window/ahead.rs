//! Finding the next several tokens at once.
//!
//! Looking for each token's end would make every read wait for the one before. So the starts and ends
//! of all tokens in a span are noted as bits. Single digits are so cheap that even those bits would be
//! most of the work, so a *run* of evenly spaced digits is checked once, in blocks.

use super::Window;
use crate::block::{blanks, has_digits_like};

/// The first block of a run with 3, 1 or 2 blanks before each digit, as a bit for each digit. Bits 1 and 2
/// tell the three apart, and are the index. No run has both, so the last entry is one that cannot match.
const RUN_STARTS: [u16; 4] = [0x8888, 0xaaaa, 0x4924, 0];
/// A run is checked this many bytes at a time, which suits digits that are 2, 3 or 4 bytes apart.
const RUN_STEP: usize = 12;
/// How far a run is checked, in bytes. The work is wasted if the digits are not read as integers.
const MAX_RUN: usize = 4096;

/// What is known of the unread bytes.
#[repr(C)]
pub struct Ahead {
    /// Where the bytes that `edges` describes start. If that is after the position, the bytes between
    /// the two are a run, and `edges` is zero. A run ends with a digit.
    pub span: *const u8,
    /// Bit `i` is set if an unread token starts or ends `i` bytes into the span. The lowest is a start.
    pub edges: u64,
}

impl Ahead {
    pub const UNKNOWN: Ahead = Ahead {
        span: std::ptr::null(),
        edges: 0,
    };
}

impl Window {
    /// Looks at the bytes from `position` on. `seeks_run` is for a caller that reads an integer.
    /// With this ABI, callers know that it cannot unwind.
    ///
    /// # Safety
    ///
    /// `position` is in the window.
    #[cold]
    #[inline(never)]
    pub unsafe extern "C" fn look_ahead(&mut self, position: *const u8, seeks_run: bool) -> Ahead {
        if position == self.end {
            return Ahead::UNKNOWN;
        }
        // SAFETY: a span follows `end`.
        let tokens = !blanks(unsafe { &*position.cast() });
        let starts_run = seeks_run && tokens as u16 == RUN_STARTS[tokens as usize / 2 % 4];
        // A run that another kind of read has left is not checked again, or each digit would pay for all of it.
        if !cfg!(minsize) && starts_run && position >= self.run_end {
            self.stride = tokens.trailing_zeros() as usize + 1;
            let mut span = position;
            while span < position.wrapping_add(MAX_RUN)
                // SAFETY: the filler is not digits, so `span` stays before `end`.
                && unsafe { has_digits_like(&*span.cast(), &*position.cast()) }
            {
                span = span.wrapping_add(RUN_STEP);
            }
            self.run_end = span;
            if span > position {
                return Ahead { span, edges: 0 };
            }
        }
        Ahead {
            span: position,
            edges: tokens ^ tokens << 1,
        }
    }
}
