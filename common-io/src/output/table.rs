//! The text of each number of four digits.

use std::sync::atomic::{AtomicU32, Ordering};

/// The size is a power of two, so that a mask can stand in for a bounds check.
const SIZE: usize = 1 << 14;

#[allow(clippy::declare_interior_mutable_const)] // The constant is only there to be repeated.
const EMPTY: AtomicU32 = AtomicU32::new(0);

/// The table is filled at run time, because as a constant it would be five times a submission's
/// size.
pub struct Table([AtomicU32; SIZE]);

/// All writers share this table.
pub static TABLE: Table = Table([EMPTY; SIZE]);

impl Table {
    /// Fills the table unless that is done. Threads that race here store the same values.
    #[inline]
    pub fn prepare(&self) {
        if self.entry(9_999).load(Ordering::Acquire) != 0 {
            return;
        }
        for number in 0..10_000 {
            // A number starts with the last three digits of its tenth.
            let digits = self.entry(number / 10).load(Ordering::Relaxed) >> 8 | (number % 10) << 24;
            self.entry(number)
                .store(digits | u32::from_le_bytes(*b"0000"), Ordering::Release);
        }
    }

    /// The text of `value`, which is below 10^8, with its first digit lowest.
    #[inline(always)]
    pub fn eight_digits(&self, value: u64) -> u64 {
        let (high, low) = (value as u32 / 10_000, value as u32 % 10_000);
        self.four_digits(high) | self.four_digits(low) << 32
    }

    /// The text of `value`, which is below 10^4, with its first digit lowest.
    #[inline(always)]
    pub fn four_digits(&self, value: u32) -> u64 {
        self.entry(value).load(Ordering::Relaxed).into()
    }

    #[inline(always)]
    fn entry(&self, number: u32) -> &AtomicU32 {
        &self.0[number as usize % SIZE]
    }
}
