//! Floats from text. The C library rounds as exactly as std does, and costs no bytes.

use std::mem;
use std::num::ParseFloatError;
use std::ops::{Div, Neg};

use crate::system::{crash, libc};

// std has no other way to make these. If the type stops being a byte with two such values, this
// stops compiling.
// SAFETY: the compiler checks that a constant's value is valid for its type.
const EMPTY: ParseFloatError = unsafe { mem::transmute(0_u8) };
// SAFETY: the compiler checks that a constant's value is valid for its type.
const INVALID: ParseFloatError = unsafe { mem::transmute(1_u8) };

pub trait Parsed: Copy + Neg<Output = Self> + Div<Output = Self> {
    const MANTISSA_BITS: u32;
    const C_PARSER: unsafe extern "C" fn(*const u8, &mut *const u8) -> Self;

    fn from_integer(integer: i64) -> Self;
    fn power_of_two(exponent: i32) -> Self;
}

macro_rules! parsed {
    ($($float:ty: $parser:expr;)*) => {$(
        impl Parsed for $float {
            const MANTISSA_BITS: u32 = <$float>::MANTISSA_DIGITS;
            const C_PARSER: unsafe extern "C" fn(*const u8, &mut *const u8) -> Self = $parser;

            fn from_integer(integer: i64) -> Self {
                integer as $float
            }

            fn power_of_two(exponent: i32) -> Self {
                f64::from_bits(((1023 + exponent) as u64) << 52) as $float
            }
        }
    )*};
}

parsed! {
    f32: libc::strtof;
    f64: libc::strtod;
}

/// Replaces `FromStr`.
#[inline]
pub fn float<F: Parsed>(text: &str) -> Result<F, ParseFloatError> {
    let (is_negative, unsigned) = match text.as_bytes() {
        [] => return Err(EMPTY),
        [sign @ (b'+' | b'-'), rest @ ..] => (*sign == b'-', rest),
        all => (false, all),
    };
    let magnitude = short_decimal::<F>(unsigned).or_else(|| with_c_library(unsigned));
    let magnitude = magnitude.ok_or(INVALID)?;
    Ok(if is_negative { -magnitude } else { magnitude })
}

/// A number of up to 19 digits with no exponent is a quotient of integers. Most inputs need no more than that.
#[inline]
fn short_decimal<F: Parsed>(text: &[u8]) -> Option<F> {
    let (mut integer, mut count, mut scale) = (0_u64, 0, 0_u64);
    for &byte in text {
        match byte {
            b'0'..=b'9' if count < 19 => {
                (integer, count) = (10 * integer + u64::from(byte - b'0'), count + 1);
                scale *= 10;
            }
            b'.' if scale == 0 => scale = 1,
            _ => return None,
        }
    }
    if count == 0 {
        return None;
    }
    let scale = scale.max(1);
    // The shifts give the quotient a few bits more than the mantissa. Its lowest is a sticky bit: it is
    // set if there is a remainder, so that rounding sees no false tie.
    let up = (integer | 1).leading_zeros() + F::MANTISSA_BITS + 3;
    let down = scale.leading_zeros();
    let (dividend, divisor) = (u128::from(integer) << up, u128::from(scale << down));
    let quotient = dividend / divisor;
    let is_cut = quotient * divisor != dividend;
    Some(
        F::from_integer(quotient as i64 | i64::from(is_cut))
            / F::power_of_two(up as i32 - down as i32),
    )
}

#[inline]
fn with_c_library<F: Parsed>(text: &[u8]) -> Option<F> {
    // C would also take leading space, a second sign, `0x1p3` and `nan(1)`.
    if *text.first()? < b'.' || text.iter().any(|byte| matches!(byte | 0x20, b'x' | b'(')) {
        return None;
    }
    // SAFETY: the copy ends with a zero, and is freed after its last use.
    unsafe {
        let copy = libc::strndup(text.as_ptr(), text.len());
        if copy.is_null() {
            crash();
        }
        let mut end = copy.cast_const();
        let value = F::C_PARSER(copy, &mut end);
        libc::free(copy.cast());
        (end.addr() - copy.addr() == text.len()).then_some(value)
    }
}
