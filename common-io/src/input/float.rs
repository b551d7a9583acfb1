//! Parsing floats, to the nearest value.
//!
//! A plain decimal is an integer divided by a power of ten. Where both fit an `i64`, one division
//! gives the exact result. The system parses the rest: exponents and long digit strings.

use crate::block::{find, last_digits, splice, BLOCK};
use crate::raw::PaddedToken;
use crate::{sys, POWERS_OF_TEN};

pub trait Float: Sized {
    /// The float that is nearest to a plain decimal, if the nearest `f64` settles which that is.
    fn from_nearest(nearest: f64) -> Option<Self>;
    /// Parses all that `str::parse` does.
    fn parse_any(token: &[u8]) -> Option<Self>;
}

impl Float for f64 {
    #[inline]
    fn from_nearest(nearest: f64) -> Option<f64> {
        Some(nearest)
    }

    #[inline]
    fn parse_any(token: &[u8]) -> Option<f64> {
        sys::parse_f64(token)
    }
}

impl Float for f32 {
    /// Rounding twice can go wrong only if the first rounding lands halfway between two `f32`.
    #[inline]
    fn from_nearest(nearest: f64) -> Option<f32> {
        let dropped_bits =
            nearest.to_bits() << (64 - (f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS));
        (dropped_bits != 1 << 63).then_some(nearest as f32)
    }

    #[inline]
    fn parse_any(token: &[u8]) -> Option<f32> {
        sys::parse_f32(token)
    }
}

/// Parses `token`, or returns `None` to leave it to the system's parser.
#[inline]
pub fn parse_plain(token: &PaddedToken) -> Option<f64> {
    let is_negative = token.first_block()[0] == b'-';
    parse_short(token, is_negative).or_else(|| parse_long(token.bytes(), is_negative))
}

/// Parses digits that fit one block, with or without a point.
#[inline]
fn parse_short(token: &PaddedToken, is_negative: bool) -> Option<f64> {
    let last = token.bytes().len() - 1;
    let (block, length, decimals) =
        match find(token.first_block(), b'.').map(|point| last.wrapping_sub(point)) {
            // The digits before the point move up a place, to close the gap.
            Some(decimals @ ..=BLOCK) => (
                splice(token.block_before(1), token.block_before(0), decimals),
                last,
                decimals,
            ),
            _ => (*token.block_before(0), token.bytes().len(), 0),
        };
    let count @ 1..=BLOCK = length.wrapping_sub(is_negative.into()) else {
        return None;
    };
    let digits = last_digits(&block, count)?;
    divide_short(digits, POWERS_OF_TEN[decimals], is_negative)
}

/// Parses any digits that fit an `i64`, with or without a point.
#[inline(never)]
fn parse_long(token: &[u8], is_negative: bool) -> Option<f64> {
    let text = token.get(is_negative.into()..)?;
    let (mut digits, mut point) = (0_u64, None);
    for (index, &byte) in text.iter().enumerate() {
        match byte.wrapping_sub(b'0') {
            digit @ 0..=9 if digits < i64::MAX as u64 / 10 => {
                digits = digits * 10 + u64::from(digit)
            }
            _ if byte == b'.' && point.is_none() => point = Some(index),
            _ => return None,
        }
    }
    if text.len() == usize::from(point.is_some()) {
        return None;
    }
    let scale = *POWERS_OF_TEN.get(point.map_or(0, |point| text.len() - 1 - point))?;
    Some(
        divide_short(digits, scale, is_negative)
            .unwrap_or_else(|| divide_long(digits, scale, is_negative)),
    )
}

/// The `f64` nearest to `digits / scale`, if both convert exactly. Then the division is the only
/// rounding.
#[inline]
fn divide_short(digits: u64, scale: u64, is_negative: bool) -> Option<f64> {
    // With the sign on the scale, zero keeps it too.
    let scale = if is_negative {
        -(scale as i64)
    } else {
        scale as i64
    };
    (digits < 1 << f64::MANTISSA_DIGITS).then(|| digits as f64 / scale as f64)
}

/// The `f64` nearest to `digits / scale`, for `digits` from 1 to `i64::MAX`.
#[inline]
fn divide_long(digits: u64, scale: u64, is_negative: bool) -> f64 {
    // This leaves 62 or 63 bits in the quotient. The lowest notes a remainder, which breaks ties.
    let shift = 62 + digits.leading_zeros() - scale.leading_zeros();
    let dividend = u128::from(digits) << shift;
    let quotient = (dividend / u128::from(scale)) as u64;
    let is_inexact = quotient.wrapping_mul(scale) != dividend as u64;
    let unit = f64::from_bits(u64::from(is_negative) << 63 | u64::from(1023 - shift) << 52);
    (quotient as i64 | i64::from(is_inexact)) as f64 * unit
}
