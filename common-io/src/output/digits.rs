//! Integers as decimal digits.
//!
//! Each function puts its text at `at`, and returns where that text ends. Digits are stored eight at a
//! time, and only part of some stores is kept. That is faster than a copy of varying length.
//!
//! # Safety
//!
//! For each function, `at` must have room for the text and for eight more bytes.

use std::convert::TryFrom;

use super::table::{eight_digits, four_digits};

/// A group is eight digits, so it holds a number below this one.
pub const GROUP: u64 = 100_000_000;

/// Puts a minus sign if it is needed. Signs are often random, so this takes no branch.
#[inline]
pub unsafe fn put_sign(at: *mut u8, is_negative: bool) -> *mut u8 {
    // SAFETY: the caller promises the room.
    unsafe { put(at, b'-'.into(), is_negative.into()) }
}

#[inline]
pub unsafe fn put_integer(at: *mut u8, value: u64) -> *mut u8 {
    // SAFETY: the caller promises the room.
    unsafe {
        match value {
            0..=9_999 if !cfg!(optsize) => put_trimmed(at, four_digits(value as u32), 4),
            _ => put_long(at, value),
        }
    }
}

/// With this ABI, callers know that it cannot unwind.
#[inline(never)]
unsafe extern "C" fn put_long(mut at: *mut u8, value: u64) -> *mut u8 {
    // SAFETY: the caller promises the room.
    unsafe {
        if value < GROUP {
            return put_trimmed(at, eight_digits(value), 8);
        }
        let high = value / GROUP;
        if cfg!(optsize) {
            at = put_long(at, high);
        } else if high < GROUP {
            at = put_trimmed(at, eight_digits(high), 8);
        } else {
            at = put(put_integer(at, high / GROUP), eight_digits(high % GROUP), 8);
        }
        put(at, eight_digits(value % GROUP), 8)
    }
}

/// Puts `text`, which has `width` digits, without its leading zeros.
#[inline]
pub unsafe fn put_trimmed(at: *mut u8, text: u64, width: usize) -> *mut u8 {
    // Subtracting this clears each byte that is `0`, except for the last one, which is kept even so.
    let zeros = u64::from_le_bytes(*b"0000000/") >> (64 - 8 * width);
    let dropped = (text - zeros).trailing_zeros() as usize / 8;
    // SAFETY: the caller promises the room.
    unsafe { put(at, text >> (8 * dropped), width - dropped) }
}

/// Puts `value`, which has at most `count` digits, with exactly that many. `count` is not zero.
#[inline]
pub unsafe fn put_padded(mut at: *mut u8, value: u64, count: usize) -> *mut u8 {
    // SAFETY: the caller promises the room.
    unsafe {
        if count > 8 {
            at = put_padded(at, value / GROUP, count - 8);
        }
        put_last_digits(at, value % GROUP, count.min(8))
    }
}

/// Puts the last `count` digits of a group. `count` is from one to eight.
#[inline]
pub unsafe fn put_last_digits(at: *mut u8, group: u64, count: usize) -> *mut u8 {
    // SAFETY: the caller promises the room.
    unsafe { put(at, eight_digits(group) >> (64 - 8 * count), count) }
}

pub unsafe fn put_wide(at: *mut u8, value: u128) -> *mut u8 {
    const STEP: u128 = 10_u128.pow(16);
    // SAFETY: the caller promises the room.
    unsafe {
        match u64::try_from(value) {
            Ok(value) => put_integer(at, value),
            Err(_) => put_padded(put_wide(at, value / STEP), (value % STEP) as u64, 16),
        }
    }
}

/// Stores the eight bytes of `text`, lowest first, and keeps the first `count`.
#[inline(always)]
pub unsafe fn put(at: *mut u8, text: u64, count: usize) -> *mut u8 {
    // SAFETY: the caller promises the room.
    unsafe { at.cast::<u64>().write_unaligned(text.to_le()) };
    at.wrapping_add(count)
}
