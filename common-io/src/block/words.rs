//! The same answers as `sse2.rs` gives, from arithmetic on the eight bytes of a `u64`.

use std::convert::TryInto;

use super::{Block, Span, BLOCK};

const ONES: u64 = u64::MAX / 255;
const TOPS: u64 = ONES * 0x80;

pub fn blanks(span: &Span) -> u64 {
    !bits_above(span, 0, b' ')
}

#[inline]
pub fn find(block: &Block, byte: u8) -> Option<usize> {
    Some(bits_above(block, byte, 0).trailing_ones() as usize).filter(|&index| index < BLOCK)
}

pub fn has_digits_like(block: &Block, model: &Block) -> bool {
    let digits = bits_above(model, 0, b' ');
    bits_above(block, 0, b' ') == digits && bits_above(block, b'0', 9) & digits == 0
}

#[inline]
pub fn spaced_digits(block: &Block) -> [u16; 8] {
    std::array::from_fn(|pair| u16::from(block[2 * pair + 1] & 0xf))
}

#[inline]
pub fn splice(front: &Block, back: &Block, count: usize) -> Block {
    let lanes = last_lanes(count);
    (u128::from_le_bytes(*front) & !lanes | u128::from_le_bytes(*back) & lanes).to_le_bytes()
}

#[inline]
pub fn last_digits(block: &Block, count: usize) -> Option<u64> {
    let digits =
        (u128::from_le_bytes(*block) ^ u128::from_le_bytes([b'0'; BLOCK])) & last_lanes(count);
    Some(eight_digits(digits as u64)? * 100_000_000 + eight_digits((digits >> 64) as u64)?)
}

pub fn line_breaks_in(span: &Span) -> u64 {
    // A sum of bytes is one that the compiler turns into vector instructions.
    let count: u8 = span.iter().map(|&byte| u8::from(byte == b'\n')).sum();
    count.into()
}

#[inline]
fn last_lanes(count: usize) -> u128 {
    !u128::MAX.checked_shr(8 * count as u32).unwrap_or(0)
}

#[inline]
fn eight_digits(ones: u64) -> Option<u64> {
    let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (tops_above(ones, 9) == 0).then_some(fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}

/// The top bit of each byte that is above `limit`, which is below 128.
#[inline]
fn tops_above(word: u64, limit: u8) -> u64 {
    (((word & !TOPS) + ONES * u64::from(127 - limit)) | word) & TOPS
}

/// Bit `i` is set if byte `i`, XORed with `key`, is above `limit`. `text` is a whole number of words.
fn bits_above(text: &[u8], key: u8, limit: u8) -> u64 {
    text.rchunks_exact(8).fold(0, |bits, word| {
        let word = u64::from_le_bytes(word.try_into().unwrap());
        let tops = tops_above(word ^ (ONES * u64::from(key)), limit);
        bits << 8 | tops.wrapping_mul(0x0002_0408_1020_4081) >> 56
    })
}
