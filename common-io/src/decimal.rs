//! Decimal digits to and from integers, eight at a time and with no large table.

use crate::scan::{first_word, is_blank, repeated};

const POWERS_OF_TEN: [u32; 9] = [
    1,
    10,
    100,
    1_000,
    10_000,
    100_000,
    1_000_000,
    10_000_000,
    100_000_000,
];

/// An integer token.
pub struct Parsed {
    pub negative: bool,
    pub magnitude: u64,
    /// Bytes of text, the sign included.
    pub length: usize,
}

/// Parses the token that starts `text`. Gives `None` unless it is an optional sign and digits that
/// fit 64 bits, followed by a blank. Eight bytes must be readable from that blank on.
#[inline]
pub fn parse(text: &[u8]) -> Option<Parsed> {
    let first = *text.first()?;
    let negative = first == b'-';
    let mut length = usize::from(negative | (first == b'+'));
    let mut magnitude = 0_u64;
    loop {
        let (value, count) = leading_digits(first_word(text.get(length..)?)?)?;
        magnitude = magnitude
            .checked_mul(POWERS_OF_TEN[count].into())?
            .checked_add(value)?;
        length += count;
        if is_blank(*text.get(length)?) {
            return Some(Parsed {
                negative,
                magnitude,
                length,
            });
        }
    }
}

/// The value and count of the digits that start `word`, if it starts with one.
#[inline]
fn leading_digits(word: u64) -> Option<(u64, usize)> {
    let digits = word ^ repeated(b'0');
    // A carry can flag a digit wrongly, but only above a byte that is none.
    let others = (digits.wrapping_add(repeated(0x80 - 10)) | digits) & repeated(0x80);
    let count = others.trailing_zeros() as usize / 8;
    if count == 0 {
        return None;
    }
    // Each multiplication joins neighbours: into pairs, then fours, then all eight.
    let ones = digits << (64 - 8 * count);
    let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32, count))
}

/// The eight digits of `value`, which is below 10^8, as numbers from 0 to 9, the first one lowest.
#[inline]
pub fn eight_digits(value: u32) -> u64 {
    // Each step splits every lane in two, dividing by way of a multiplication.
    let fours = u64::from(value / 10_000) | u64::from(value % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - hundreds * 100) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (twos - tens * 10) << 8
}
