//! Integers as decimal digits.
//!
//! Each function puts its text into `room` at the index `at`, and returns where that text ends. Digits are
//! stored eight at a time, and only part of some stores is kept. That is faster than a copy of varying
//! length.

use std::convert::TryFrom;

use super::table::{eight_digits, four_digits};
use crate::raw::Room;

/// A group is eight digits, so it holds a number below this one.
pub const GROUP: u64 = 100_000_000;

/// Starts the text with a minus sign if it is needed. Signs are often random, so this takes no branch.
#[inline]
pub fn put_sign(room: &mut Room, is_negative: bool) -> u8 {
    put(room, 0, b'-'.into(), is_negative.into())
}

#[inline]
pub fn put_integer(room: &mut Room, at: u8, value: u64) -> u8 {
    match value {
        0..=9_999 if !cfg!(optsize) => put_trimmed(room, at, four_digits(value as u32), 4),
        _ => put_groups(room, at, value),
    }
}

/// Puts any integer, a group at a time. With the C ABI, callers know that it cannot unwind.
#[inline(never)]
extern "C" fn put_groups(room: &mut Room, mut at: u8, value: u64) -> u8 {
    if value < GROUP {
        return put_trimmed(room, at, eight_digits(value), 8);
    }
    let high = value / GROUP;
    if cfg!(optsize) {
        at = put_groups(room, at, high);
    } else if high < GROUP {
        at = put_trimmed(room, at, eight_digits(high), 8);
    } else {
        at = put_integer(room, at, high / GROUP);
        at = put(room, at, eight_digits(high % GROUP), 8);
    }
    put(room, at, eight_digits(value % GROUP), 8)
}

/// Puts `text`, which has `width` digits, without its leading zeros.
#[inline]
pub fn put_trimmed(room: &mut Room, at: u8, text: u64, width: u8) -> u8 {
    // Subtracting this clears each byte that is `0`, except for the last one, which is kept even so.
    let zeros = u64::from_le_bytes(*b"0000000/") >> (64 - 8 * width);
    let dropped = (text - zeros).trailing_zeros() as u8 / 8;
    put(room, at, text >> (8 * dropped), width - dropped)
}

/// Puts `value`, which has at most `count` digits, with exactly that many. `count` is not zero.
#[inline]
pub fn put_padded(room: &mut Room, mut at: u8, value: u64, count: u8) -> u8 {
    if count > 8 {
        at = put_padded(room, at, value / GROUP, count - 8);
    }
    put_last_digits(room, at, value % GROUP, count.min(8))
}

/// Puts the last `count` digits of a group. `count` is from one to eight.
#[inline]
pub fn put_last_digits(room: &mut Room, at: u8, group: u64, count: u8) -> u8 {
    put(room, at, eight_digits(group) >> (64 - 8 * count), count)
}

pub fn put_wide(room: &mut Room, at: u8, value: u128) -> u8 {
    const STEP: u128 = 10_u128.pow(16);
    if let Ok(value) = u64::try_from(value) {
        return put_integer(room, at, value);
    }
    let at = put_wide(room, at, value / STEP);
    put_padded(room, at, (value % STEP) as u64, 16)
}

/// Stores the eight bytes of `text`, lowest first, and keeps the first `count`.
#[inline(always)]
pub fn put(room: &mut Room, at: u8, text: u64, count: u8) -> u8 {
    room[at.into()..][..8].copy_from_slice(&text.to_le_bytes());
    at + count
}
