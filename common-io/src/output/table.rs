//! The text of each number of four digits.
//!
//! It is built at run time, because as a constant it would be five times the size of a submission.

use std::sync::atomic::{AtomicU32, Ordering};

/// A power of two, so that a mask can stand in for a bounds check.
const SIZE: usize = 1 << 14;

#[allow(clippy::declare_interior_mutable_const)] // It is only there to be repeated.
const EMPTY: AtomicU32 = AtomicU32::new(0);
static TABLE: [AtomicU32; SIZE] = [EMPTY; SIZE];

/// Every writer calls this before it has any room to write in. Threads that race here store the
/// same values.
#[inline]
pub fn prepare() {
    if entry(9_999).load(Ordering::Acquire) != 0 {
        return;
    }
    for number in 0..10_000 {
        // A tenth of the number has the same digits, one place later.
        let digits = entry(number / 10).load(Ordering::Relaxed) >> 8 | (number % 10) << 24;
        entry(number).store(digits | u32::from_le_bytes(*b"0000"), Ordering::Release);
    }
}

/// The text of `value`, which is below 10^8, with its first digit lowest.
#[inline(always)]
pub fn eight_digits(value: u64) -> u64 {
    let high = entry(value as u32 / 10_000).load(Ordering::Relaxed);
    let low = entry(value as u32 % 10_000).load(Ordering::Relaxed);
    u64::from(high) | u64::from(low) << 32
}

#[inline(always)]
fn entry(number: u32) -> &'static AtomicU32 {
    &TABLE[number as usize % SIZE]
}
