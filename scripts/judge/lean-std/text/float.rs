//! Floats as text.

use std::fmt::{Formatter, Result};

use super::decimal::{Binary, Decimal, MAX_DECIMALS, POINT};
use super::padding::{close, open_number, repeat, sign};

/// An `f32` or an `f64`.
#[derive(Clone, Copy)]
pub struct Float {
    bits: u64,
    fraction_width: u32,
    exponent_width: u32,
}

impl From<f32> for Float {
    #[inline]
    fn from(value: f32) -> Float {
        Float {
            bits: value.to_bits().into(),
            fraction_width: 23,
            exponent_width: 8,
        }
    }
}

impl From<f64> for Float {
    #[inline]
    fn from(value: f64) -> Float {
        Float {
            bits: value.to_bits(),
            fraction_width: 52,
            exponent_width: 11,
        }
    }
}

enum Magnitude {
    Finite(Binary),
    Infinite,
    NotANumber,
}

impl Float {
    #[inline]
    fn is_nonnegative(self) -> bool {
        self.bits >> (self.fraction_width + self.exponent_width) == 0
    }

    #[inline]
    fn magnitude(self) -> Magnitude {
        let (hidden_bit, highest) = (1 << self.fraction_width, (1 << self.exponent_width) - 1);
        let fraction = self.bits & (hidden_bit - 1);
        match (self.bits >> self.fraction_width) as i32 & highest {
            biased if biased < highest => Magnitude::Finite(Binary {
                mantissa: fraction + if biased > 0 { hidden_bit } else { 0 },
                exponent: biased.max(1) - highest / 2 - self.fraction_width as i32,
                is_power_of_two: fraction == 0,
            }),
            _ if fraction == 0 => Magnitude::Infinite,
            _ => Magnitude::NotANumber,
        }
    }
}

/// Replaces `Display`.
#[inline]
pub fn display(formatter: &mut Formatter<'_>, value: Float) -> Result {
    positional(formatter, value, 0)
}

/// Replaces `Debug`. `is_moderate` says that the value is zero, or from 1e-4 to below 1e16.
pub fn debug(formatter: &mut Formatter<'_>, value: Float, is_moderate: bool) -> Result {
    match value.magnitude() {
        Magnitude::Finite(binary) if !is_moderate && formatter.precision().is_none() => {
            scientific(formatter, value.is_nonnegative(), binary)
        }
        _ => positional(formatter, value, 1),
    }
}

/// Writes a float with no exponent. Without a precision, that is the shortest form with at least
/// `min_decimals`.
#[inline(never)]
fn positional(formatter: &mut Formatter<'_>, value: Float, min_decimals: usize) -> Result {
    let mut sign = sign(formatter, value.is_nonnegative());
    let (mut number, mut zeros) = (Decimal::new(), 0);
    let pieces = match value.magnitude() {
        Magnitude::NotANumber => {
            sign = None;
            ["NaN", "", ""]
        }
        Magnitude::Infinite => ["inf", "", ""],
        Magnitude::Finite(binary) => {
            match formatter.precision() {
                Some(decimals) => number.round(binary, decimals.min(MAX_DECIMALS)),
                None if binary.mantissa == 0 => {}
                None => number.shorten(binary),
            }
            let decimals = number.end.saturating_sub(POINT);
            zeros = (formatter.precision().unwrap_or(min_decimals)).saturating_sub(decimals);
            pieces(&number, decimals + zeros > 0)
        }
    };
    write(formatter, sign, &pieces, zeros)
}

#[inline]
fn pieces(number: &Decimal, has_point: bool) -> [&str; 3] {
    let (start, end) = (number.start, number.end.max(POINT));
    if !has_point || number.end < POINT {
        let (zeros, point) = (number.end..POINT, if has_point { "." } else { "" });
        return [number.text(start..zeros.start), number.text(zeros), point];
    }
    match first_significant(number).min(end) {
        first @ POINT.. => ["0.", number.text(POINT..first), number.text(first..end)],
        _ => [number.text(start..POINT), ".", number.text(POINT..end)],
    }
}

/// The shortest form of a value that is not zero, as in `1.5e-7`.
fn scientific(formatter: &mut Formatter<'_>, is_nonnegative: bool, value: Binary) -> Result {
    let mut number = Decimal::new();
    number.shorten(value);
    let first = first_significant(&number);
    let decimals = number.text(first + 1..number.end);
    let exponent = (POINT - 1).abs_diff(first);
    let exponent = [100, 10, 1].map(|unit| b'0' + (exponent / unit % 10) as u8);
    let zeros = exponent.iter().take_while(|&&digit| digit == b'0').count();
    let pieces = [
        number.text(first..first + 1),
        if decimals.is_empty() { "" } else { "." },
        decimals,
        if first < POINT { "e" } else { "e-" },
        // SAFETY: digits are ASCII.
        unsafe { std::str::from_utf8_unchecked(&exponent[zeros..]) },
    ];
    write(formatter, sign(formatter, is_nonnegative), &pieces, 0)
}

/// The place of the first digit that is not zero, or else the number's end.
#[inline]
fn first_significant(number: &Decimal) -> usize {
    let mut indices = number.start..number.end;
    let first = indices.find(|&index| number.digit(index) != b'0');
    first.unwrap_or(number.end)
}

#[inline]
fn write(
    formatter: &mut Formatter<'_>,
    sign: Option<char>,
    pieces: &[&str],
    zeros: usize,
) -> Result {
    let length: usize = pieces.iter().map(|piece| piece.len()).sum();
    let after = open_number(formatter, sign, "", length + zeros)?;
    for piece in pieces {
        formatter.write_str(piece)?;
    }
    repeat(formatter, '0', zeros)?;
    close(formatter, after)
}
