//! The text of each number of four digits.

use std::sync::atomic::{AtomicU32, Ordering};

/// The size is a power of two, so that a mask can stand in for a bounds check.
const SIZE: usize = 1 << 14;

#[allow(clippy::declare_interior_mutable_const)] // The constant is only there to be repeated.
const EMPTY: AtomicU32 = AtomicU32::new(0);

/// All writers share this table. It is filled at run time, because as a constant it would be five times
/// a submission's size.
static TABLE: [AtomicU32; SIZE] = [EMPTY; SIZE];

/// Fills the table unless that is done. Threads that race here store the same values.
pub fn prepare() {
    if TABLE[9_999].load(Ordering::Acquire) == 0 {
        for number in 0..10_000 {
            // The first three digits of 1234 are the last three of 0123.
            let digits = four_digits(number / 10) as u32 >> 8 | (number % 10) << 24;
            TABLE[number as usize].store(digits | u32::from_le_bytes(*b"0000"), Ordering::Release);
        }
    }
}

/// The text of `value`, which is below 10^4, with its first digit lowest.
#[inline(always)]
pub fn four_digits(value: u32) -> u64 {
    TABLE[value as usize % SIZE].load(Ordering::Relaxed).into()
}

/// The text of `value`, which is below 10^8, with its first digit lowest.
#[inline]
pub fn eight_digits(value: u64) -> u64 {
    four_digits(value as u32 / 10_000) | four_digits(value as u32 % 10_000) << 32
}
