//! Integers as text.

use std::fmt::{Formatter, Result};
use std::mem::MaybeUninit;

use super::padding::pad_integral;

/// Replaces `Display` for every integer of up to 64 bits.
#[inline(never)]
pub fn decimal(formatter: &mut Formatter<'_>, is_nonnegative: bool, magnitude: u64) -> Result {
    let mut digits = Digits::<20>::new();
    digits.prepend_decimal(magnitude);
    pad_integral(formatter, is_nonnegative, "", digits.text())
}

/// Replaces `Display` for `i128` and `u128`.
#[inline(never)]
pub fn wide_decimal(
    formatter: &mut Formatter<'_>,
    is_nonnegative: bool,
    mut magnitude: u128,
) -> Result {
    // A division of 128 bits is slow, so each takes off many digits.
    const GROUP: u32 = 18;
    let mut digits = Digits::<40>::new();
    while magnitude > u128::from(u64::MAX) {
        let (rest, scale) = (magnitude / 10_u128.pow(GROUP), 10_u64.pow(GROUP));
        // The leading one keeps the group's zeros, and is taken away again.
        digits.prepend_decimal(scale + (magnitude - rest * u128::from(scale)) as u64);
        digits.start += 1;
        magnitude = rest;
    }
    digits.prepend_decimal(magnitude as u64);
    pad_integral(formatter, is_nonnegative, "", digits.text())
}

/// Replaces `Binary`, `Octal`, `LowerHex` and `UpperHex`. `letter` is the one in the format string.
/// `Debug` can choose hexadecimal at run time, so every `{:?}` of an integer brings this.
#[inline(never)]
pub fn in_radix(formatter: &mut Formatter<'_>, mut bits: u128, letter: u8) -> Result {
    let width = match letter {
        b'b' => 1,
        b'o' => 3,
        _ => 4,
    };
    let mut digits = Digits::<128>::new();
    loop {
        digits.prepend(match bits as u8 & ((1 << width) - 1) {
            digit @ ..10 => b'0' + digit,
            // This gives the digit the case of the letter.
            digit => letter - (b'x' - b'a') + (digit - 10),
        });
        bits >>= width;
        if bits == 0 {
            break;
        }
    }
    let prefix = [b'0', letter | 0x20];
    // SAFETY: the prefix is ASCII.
    let prefix = unsafe { std::str::from_utf8_unchecked(&prefix) };
    pad_integral(formatter, true, prefix, digits.text())
}

/// Digits that are written from the last to the first. `N` must be enough for the number.
struct Digits<const N: usize> {
    bytes: [MaybeUninit<u8>; N],
    start: usize,
}

impl<const N: usize> Digits<N> {
    fn new() -> Self {
        Digits {
            bytes: [MaybeUninit::uninit(); N],
            start: N,
        }
    }

    fn prepend(&mut self, digit: u8) {
        self.start -= 1;
        // SAFETY: each caller picks an `N` that holds its largest number.
        unsafe { self.bytes.get_unchecked_mut(self.start) }.write(digit);
    }

    /// Each division waits for the one before it, so each gives two digits. `N` must allow for an even count.
    #[inline]
    fn prepend_decimal(&mut self, mut number: u64) {
        loop {
            let pair = (number % 100) as u8;
            self.prepend(b'0' + pair % 10);
            self.prepend(b'0' + pair / 10);
            number /= 100;
            if number == 0 {
                self.start += usize::from(pair < 10);
                return;
            }
        }
    }

    fn text(&self) -> &str {
        // SAFETY: the bytes from `start` on have been written, and are ASCII.
        unsafe {
            let start = self.bytes.as_ptr().add(self.start).cast();
            std::str::from_utf8_unchecked(std::slice::from_raw_parts(start, N - self.start))
        }
    }
}
