//! Parsing integers.

use super::buffer::CAPACITY;
use crate::block::last_digits;
use crate::cold_path;
use crate::raw::PaddedToken;

/// The values of an integer type, with `M` an unsigned type that is at least as wide.
#[derive(Clone, Copy)]
pub struct Range<M> {
    pub is_signed: bool,
    pub max: M,
}

/// A type of integer that can be read.
pub trait Integer: Copy {
    type Magnitude: Magnitude;
    const RANGE: Range<Self::Magnitude>;
    /// What an error says was expected, if a number is out of range.
    const IN_RANGE: &'static str;
    /// The fast path takes up to this many blocks of digits.
    const BLOCKS: usize;

    /// Takes the low bits of a value in two's complement.
    fn truncate(value: Self::Magnitude) -> Self;
}

pub trait Magnitude: Copy + Ord + From<u64> {
    /// `self * scale + digits`, if that fits.
    fn shift_in(self, scale: u64, digits: u64) -> Option<Self>;
    fn negated_if(self, is_negative: bool) -> Self;
}

macro_rules! magnitudes {
    ($($type:ty),*) => {$(
        impl Magnitude for $type {
            #[inline]
            fn shift_in(self, scale: u64, digits: u64) -> Option<$type> {
                self.checked_mul(scale.into())?.checked_add(digits.into())
            }

            #[inline]
            fn negated_if(self, is_negative: bool) -> $type {
                if is_negative { self.wrapping_neg() } else { self }
            }
        }
    )*};
}

magnitudes!(u64, u128);

/// The integer in `range` that `token` spells, in two's complement, if its digits fit `blocks` blocks.
/// This handles nearly every such token, with no branch on its sign or, up to a block, on its length.
#[inline(always)]
pub fn parse_plain<M: Magnitude>(token: &PaddedToken, range: Range<M>, blocks: usize) -> Option<M> {
    let is_negative = range.is_signed & (token.first_block()[0] == b'-');
    let count = token.bytes().len() - usize::from(is_negative);
    let block = |after: usize| last_digits(token.block_before(after), count - after);
    let join = |high: M, low: u64| high.shift_in(10_u64.pow(16), low);
    let low = block(0)?;
    let magnitude = match count {
        1..=16 => Some(low.into()),
        _ if cfg!(minsize) => None,
        17..=32 if blocks > 1 => match block(16)? {
            // Nineteen digits cannot overflow.
            high @ 0..=999 => Some((high * 10_u64.pow(16) + low).into()),
            high => join(high.into(), low),
        },
        33..=48 if blocks > 2 => join(join(block(32)?.into(), block(16)?)?, low),
        _ => None,
    };
    match magnitude {
        Some(magnitude) if magnitude <= range.max => Some(magnitude.negated_if(is_negative)),
        _ => {
            cold_path();
            None
        }
    }
}

/// Parses all that `str::parse` does: also a plus sign, many leading zeros, and a type's least
/// value. An error says what was expected: an integer, or else `in_range`.
pub fn parse_any<'a, M: Magnitude>(
    token: &[u8],
    range: Range<M>,
    in_range: &'a str,
) -> Result<M, &'a str> {
    let is_negative = token.first() == Some(&b'-');
    let ([b'-' | b'+', digits @ ..] | digits) = token;
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return Err("an integer");
    }
    let mut magnitude = M::from(0);
    for byte in digits {
        magnitude = magnitude
            .shift_in(10, (byte - b'0').into())
            .ok_or(in_range)?;
    }
    // A token that fills the buffer may have been cut off.
    let is_valid = token.len() < CAPACITY && (range.is_signed || !is_negative);
    match range.max.shift_in(1, is_negative.into()) {
        Some(max) if is_valid && magnitude <= max => Ok(magnitude.negated_if(is_negative)),
        _ => Err(in_range),
    }
}
