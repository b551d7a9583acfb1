//! Parsing integers.

use super::token::Token;
use crate::block::{last_digits, BLOCK};

/// The values of an integer type, with `M` an unsigned type that is at least as wide.
#[derive(Clone, Copy)]
pub struct Range<M> {
    pub is_signed: bool,
    /// Whether values of over sixteen digits are common enough to pay for their code.
    pub is_wide: bool,
    pub max: M,
}

pub trait Magnitude: Copy + Ord + From<u64> {
    /// `self * scale + digits`, if that fits.
    fn shift_in(self, scale: u64, digits: u64) -> Option<Self>;
    fn negated_if(self, is_negative: bool) -> Self;
    /// The last `count` bytes of `token` as a number. They are more than a block.
    fn parse_long(token: Token, count: usize) -> Option<Self>;
}

macro_rules! magnitudes {
    ($($type:ty: $parse_long:ident),*) => {$(
        impl Magnitude for $type {
            #[inline]
            fn shift_in(self, scale: u64, digits: u64) -> Option<$type> {
                self.checked_mul(scale.into())?.checked_add(digits.into())
            }

            #[inline]
            fn negated_if(self, is_negative: bool) -> $type {
                if is_negative { self.wrapping_neg() } else { self }
            }

            #[inline(always)]
            fn parse_long(token: Token, count: usize) -> Option<$type> {
                $parse_long(token, count)
            }
        }
    )*};
}

magnitudes!(u64: block_and_four_digits, u128: blocks_of_digits);

/// The integer in `range` that `token` spells, in two's complement. This handles nearly every such
/// token, with no branch on its sign or, up to a block, on its length.
#[inline(always)]
pub fn parse_plain<M: Magnitude>(token: Token, range: Range<M>) -> Option<M> {
    let is_negative = range.is_signed & (token.first_block()[0] == b'-');
    let count = token.len() - usize::from(is_negative);
    let magnitude: M = match count {
        1..=BLOCK => last_digits(token.last_block(), count)?.into(),
        17.. if range.is_wide => M::parse_long(token, count)?,
        _ => return None,
    };
    (magnitude <= range.max).then_some(magnitude.negated_if(is_negative))
}

/// Parses all that `str::parse` does: also a plus sign, many leading zeros, and a type's least
/// value.
#[inline]
pub fn parse_any<M: Magnitude>(token: &[u8], range: Range<M>) -> Result<M, ParseError> {
    let is_negative = token.first() == Some(&b'-');
    let ([b'-' | b'+', digits @ ..] | digits) = token;
    if digits.is_empty() {
        return Err(ParseError::Malformed);
    }
    let mut magnitude = M::from(0);
    for byte in digits {
        let digit @ 0..=9 = byte.wrapping_sub(b'0') else {
            return Err(ParseError::Malformed);
        };
        magnitude = magnitude
            .shift_in(10, digit.into())
            .ok_or(ParseError::OutOfRange)?;
    }
    match range.max.shift_in(1, is_negative.into()) {
        Some(max) if magnitude <= max && (range.is_signed || !is_negative) => {
            Ok(magnitude.negated_if(is_negative))
        }
        _ => Err(ParseError::OutOfRange),
    }
}

pub enum ParseError {
    Malformed,
    OutOfRange,
}

#[inline]
fn blocks_of_digits(token: Token, mut count: usize) -> Option<u128> {
    let mut magnitude: u128 = 0;
    while count > 0 {
        let first = (count - 1) % BLOCK + 1;
        count -= first;
        let digits = last_digits(token.block_before(token.len() - count), first)?;
        magnitude = magnitude.shift_in(10_u64.pow(BLOCK as u32), digits)?;
    }
    Some(magnitude)
}

/// Parses 17 to 20 digits at half the cost of [`blocks_of_digits`], except at the very top of
/// `u64`.
#[inline(always)]
fn block_and_four_digits(token: Token, count: usize) -> Option<u64> {
    if count > BLOCK + 4 {
        return None;
    }
    let high = last_digits(token.block_before(token.len() - 4), count - 4)?;
    let [.., a, b, c, d] = *token.last_block();
    let ones = u32::from_le_bytes([a, b, c, d]) ^ u32::from_le_bytes(*b"0000");
    // Adding 118 sets the top bit of a byte above nine.
    if (ones.wrapping_add(0x7676_7676) | ones) & 0x8080_8080 != 0 {
        return None;
    }
    let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff;
    let low = twos.wrapping_mul(100 << 16 | 1) >> 16;
    (high < u64::MAX / 10_000).then(|| high * 10_000 + u64::from(low))
}
