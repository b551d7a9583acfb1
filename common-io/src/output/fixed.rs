//! Floats with a fixed number of decimals.
//!
//! There are three ways to round one, each exact, and each for what the one before cannot settle:
//! in floating point, in 128-bit integers, and by the system.

use super::digits::{self, put, put_integer, put_last_digits, put_padded, put_sign, put_trimmed};
use super::table::eight_digits;
use super::{Writable, Writer};
use crate::sys::{self, MAX_DECIMALS};
use crate::POWERS_OF_TEN;

/// A float and a number of decimals, written exactly as C's `printf("%.*f")` does.
///
/// The float's exact binary value is rounded, and a tie goes to the even digit. A negative value
/// keeps its sign even if it rounds to zero. What is not finite is `inf` or `nan`. Values below 2^63
/// with up to 18 decimals take constant time; the rest are left to the system, and are slower.
///
/// ```
/// use common_io::{Fixed, Writer};
///
/// let mut output = Writer::in_memory();
/// output.write((Fixed(2.0 / 3.0, 4), ' ', Fixed(2.5, 0), ' ', Fixed(-0.001, 2)));
/// assert_eq!(output.as_bytes(), b"0.6667 2 -0.00");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Fixed(pub f64, pub usize);

impl Writable for Fixed {
    #[cfg_attr(not(optsize), inline(always))]
    fn write_to(&self, output: &mut Writer) {
        let Fixed(value, decimals) = *self;
        let Some((whole, fraction)) = round_short(value.abs(), decimals) else {
            return write_any(output, value, decimals);
        };
        output.appender.append(|room| {
            let at = put_sign(room, value.is_sign_negative());
            let at = put_trimmed(room, at, eight_digits(whole), 8);
            let at = put(room, at, b'.'.into(), 1);
            put_last_digits(room, at, fraction, decimals as u8)
        });
    }
}

#[inline(never)]
fn write_any(output: &mut Writer, value: f64, decimals: usize) {
    let Some((whole, fraction)) = round_long(value.abs(), decimals) else {
        return write_by_system(output, value, decimals);
    };
    output.appender.append(|room| {
        let at = put_sign(room, value.is_sign_negative());
        let at = put_integer(room, at, whole);
        if decimals == 0 {
            return at;
        }
        let at = put(room, at, b'.'.into(), 1);
        put_padded(room, at, fraction, decimals as u8)
    });
}

#[inline]
fn write_by_system(output: &mut Writer, value: f64, decimals: usize) {
    // This holds a sign, the 309 digits of the largest `f64`, a point, the decimals and C's final zero.
    let mut text = [b'-'; 312 + MAX_DECIMALS];
    let sign = usize::from(value.is_sign_negative());
    let length = sys::format_float(&mut text[sign..], value.abs(), decimals.min(MAX_DECIMALS));
    output.write(&text[..sign + length]);
    if value.is_finite() {
        (MAX_DECIMALS..decimals).for_each(|_| output.write('0'));
    }
}

/// The digits before and after the point, if each side has from one to eight.
#[inline]
fn round_short(magnitude: f64, decimals: usize) -> Option<(u64, u64)> {
    /// Adding this leaves no bits for a fraction, and so rounds to an integer in the low bits.
    const ROUNDER: f64 = (1_u64 << 52) as f64;

    let scale = POWERS_OF_TEN[(1..=8).contains(&decimals).then_some(decimals)?];
    let scaled = magnitude * scale as f64;
    let rounded = scaled + ROUNDER;
    let units = rounded.to_bits().wrapping_sub(ROUNDER.to_bits());
    // The product was rounded too. That can move it onto a half, but never across one.
    let is_settled = (rounded - ROUNDER - scaled).abs() < 0.5;
    (units < (scale * digits::GROUP).min(1 << 52) && is_settled)
        .then_some((units / scale, units % scale))
}

/// The digits before and after the point, if each side fits an `i64`.
#[inline]
fn round_long(magnitude: f64, decimals: usize) -> Option<(u64, u64)> {
    let scale = *POWERS_OF_TEN.get(decimals)?;
    let whole = (magnitude < i64::MAX as f64).then_some(magnitude as i64)?;
    // The fraction is exactly `mantissa / 2^(63 + shift)`. Once `shift` is 63 it rounds to zero
    // whatever it is, so zero and the subnormals need no case of their own.
    let bits = (magnitude - whole as f64).to_bits();
    let (mantissa, shift) = (bits << 11 | 1 << 63, (1023 - (bits >> 52)).min(63));

    let scaled = u128::from(mantissa) * u128::from(2 * scale);
    let (whole, high, low) = (whole as u64, (scaled >> 64) as u64, scaled as u64);
    let down = high >> shift;
    // What is dropped, as a share of 2^64. Its lowest bit decides what would otherwise be a tie.
    let is_odd = if decimals == 0 { whole } else { down } & 1;
    let dropped = high << (64 - shift) | u64::from(low != 0) | is_odd;
    let fraction = down + u64::from(dropped > 1 << 63);
    Some(if fraction == scale {
        (whole + 1, 0)
    } else {
        (whole, fraction)
    })
}
