//! Width, fill, alignment and signs.

use std::fmt::{self, Alignment, Formatter, Write};

type Result<T = ()> = std::result::Result<T, fmt::Error>;

/// Replaces `Formatter::pad`, and with it `Display` for `str`.
#[inline(never)]
pub fn pad(formatter: &mut Formatter<'_>, text: &str) -> Result {
    if formatter.width().is_none() && formatter.precision().is_none() {
        return formatter.write_str(text);
    }
    let max = formatter.precision().unwrap_or(usize::MAX);
    let mut count = 0;
    let end = text.bytes().position(|byte| {
        let starts_character = !matches!(byte, 0x80..0xc0);
        count += usize::from(starts_character);
        count > max
    });
    let after = open(formatter, count.min(max), Alignment::Left)?;
    // SAFETY: the text is cut where a character starts.
    formatter.write_str(unsafe { text.get_unchecked(..end.unwrap_or(text.len())) })?;
    close(formatter, after)
}

/// Replaces `Display` for `char`.
pub fn pad_character(formatter: &mut Formatter<'_>, character: char) -> Result {
    let is_shown = formatter.precision() != Some(0);
    let after = open(formatter, usize::from(is_shown), Alignment::Left)?;
    repeat(formatter, character, usize::from(is_shown))?;
    close(formatter, after)
}

/// Replaces `Formatter::pad_integral`.
#[inline]
pub fn pad_integral(
    formatter: &mut Formatter<'_>,
    is_nonnegative: bool,
    prefix: &str,
    digits: &str,
) -> Result {
    let prefix = if formatter.alternate() { prefix } else { "" };
    let sign = sign(formatter, is_nonnegative);
    let after = open_number(formatter, sign, prefix, digits.len())?;
    formatter.write_str(digits)?;
    close(formatter, after)
}

#[inline]
pub(super) fn sign(formatter: &Formatter<'_>, is_nonnegative: bool) -> Option<char> {
    if is_nonnegative {
        formatter.sign_plus().then_some('+')
    } else {
        Some('-')
    }
}

/// Writes all that goes before a number's `length` digits, and returns the count for [`close`].
#[inline(never)]
pub(super) fn open_number(
    formatter: &mut Formatter<'_>,
    sign: Option<char>,
    prefix: &str,
    length: usize,
) -> Result<usize> {
    let characters = prefix.bytes().filter(|byte| !matches!(byte, 0x80..0xc0));
    let length = length + usize::from(sign.is_some()) + characters.count();
    let (zeros, after) = if formatter.sign_aware_zero_pad() {
        (shortfall(formatter, length), 0)
    } else {
        (0, open(formatter, length, Alignment::Right)?)
    };
    if let Some(sign) = sign {
        formatter.write_char(sign)?;
    }
    if !prefix.is_empty() {
        formatter.write_str(prefix)?;
    }
    repeat(formatter, '0', zeros).map(|()| after)
}

/// Writes the fill that goes before `length` characters, and returns the count for [`close`].
#[inline]
fn open(formatter: &mut Formatter<'_>, length: usize, default: Alignment) -> Result<usize> {
    let fill = shortfall(formatter, length);
    let before = match formatter.align().unwrap_or(default) {
        Alignment::Left => 0,
        Alignment::Center => fill / 2,
        Alignment::Right => fill,
    };
    close(formatter, before).map(|()| fill - before)
}

/// Writes the fill character `count` times.
#[inline]
pub(super) fn close(formatter: &mut Formatter<'_>, count: usize) -> Result {
    repeat(formatter, formatter.fill(), count)
}

#[inline(never)]
pub(super) fn repeat(formatter: &mut Formatter<'_>, character: char, count: usize) -> Result {
    (0..count).try_for_each(|_| formatter.write_char(character))
}

#[inline]
fn shortfall(formatter: &Formatter<'_>, length: usize) -> usize {
    formatter.width().unwrap_or(0).saturating_sub(length)
}
