//! Integers as decimal digits.
//!
//! Digits are stored eight at a time, and only part of some stores is kept. That is faster than a
//! copy of varying length.

use super::Writer;

/// A group is eight digits, so it holds a number below this one.
pub const GROUP: u64 = 100_000_000;
/// Three groups hold any `u64`.
const ROOM: usize = 24;

#[inline(never)]
pub fn write(output: &mut Writer, value: u64) {
    let table = output.table;
    let Some(room) = output.room_now::<ROOM>() else {
        return make_room_and_write(output, value);
    };
    let (top, high) = (value / (GROUP * GROUP), value / GROUP);
    let first = match top {
        0 => table.eight_digits(if high > 0 { high } else { value }),
        // The empty bytes before these count as leading zeros.
        _ => table.four_digits(top as u32) << 32,
    };
    let mut length = put_first(room, 0, first);
    if top > 0 {
        put(room, length, table.eight_digits(high - top * GROUP));
        length += 8;
    }
    if high > 0 {
        put(room, length, table.eight_digits(value - high * GROUP));
        length += 8;
    }
    // SAFETY: `put` checked that these bytes are in the room.
    unsafe { output.advance(length) };
}

/// With this call out of its way, `write` saves fewer registers.
#[cold]
#[inline(never)]
fn make_room_and_write(output: &mut Writer, value: u64) {
    output.make_room(ROOM);
    write(output, value);
}

/// Writes `value`, which has at most `count` digits, with exactly that many. `count` is not zero.
#[inline(never)]
pub fn write_padded(output: &mut Writer, value: u64, count: usize) {
    if count > 8 {
        write_padded(output, value / GROUP, count - 8);
    }
    let count = count.min(8);
    let table = output.table;
    let room = output.room();
    *room = (table.eight_digits(value % GROUP) >> (64 - 8 * count)).to_le_bytes();
    // SAFETY: the room was for eight bytes.
    unsafe { output.advance(count) };
}

/// Writes the digits before and after a point. Each side has from one to eight.
#[inline]
pub fn write_decimal(
    output: &mut Writer,
    is_negative: bool,
    (whole, fraction): (u64, u64),
    decimals: usize,
) {
    let table = output.table;
    let room: &mut [u8; 18] = output.room();
    room[0] = b'-';
    let length = put_first(room, is_negative.into(), table.eight_digits(whole));
    room[length] = b'.';
    put(
        room,
        length + 1,
        table.eight_digits(fraction) >> (64 - 8 * decimals),
    );
    // SAFETY: `put` checked that there is room for eight digits after the point.
    unsafe { output.advance(length + 1 + decimals.min(8)) };
}

pub fn write_wide(output: &mut Writer, value: u128) {
    const STEP: u128 = 10_u128.pow(16);
    match u64::try_from(value) {
        Ok(value) => write(output, value),
        Err(_) => {
            write_wide(output, value / STEP);
            write_padded(output, (value % STEP) as u64, 16);
        }
    }
}

/// Puts eight digits without their leading zeros, and returns the index after them.
#[inline]
fn put_first<const N: usize>(room: &mut [u8; N], index: usize, text: u64) -> usize {
    // The last digit is written even if it is zero.
    let zeros = (text & 0x0f0f_0f0f_0f0f_0f0f | 1 << 56).trailing_zeros() as usize / 8;
    put(room, index, text >> (8 * zeros));
    index + 8 - zeros
}

#[inline(always)]
fn put<const N: usize>(room: &mut [u8; N], index: usize, text: u64) {
    assert!(index + 8 <= N);
    // SAFETY: checked above. A build for size would call a function for `copy_from_slice`.
    unsafe {
        room.as_mut_ptr()
            .add(index)
            .cast::<[u8; 8]>()
            .write(text.to_le_bytes())
    }
}
