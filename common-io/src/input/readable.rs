//! The types that a [`Reader`] can read.

use super::integer::{Integer, Range};
use super::pattern::Pattern;
use crate::{Reader, Result};

/// A value that [`Reader::read`] can parse.
///
/// | Type | Text |
/// |---|---|
/// | any integer, `u8` included | an optional sign and decimal digits, under 64 KiB in all |
/// | `f32`, `f64` | a token that `str::parse` takes, with the same value |
/// | `char` | the next character that is not blank, in UTF-8 |
/// | `String`, `Vec<u8>` | a token; for a `String`, in UTF-8 |
/// | a tuple or array | its parts in order |
///
/// These are slower, with the same results: a number with a plus sign, a `usize` of over 16 digits, a
/// float with an exponent or over 16 digits, and anything that is [scanned](Reader::scan).
///
/// A type of your own can be readable too:
///
/// ```
/// use common_io::{Readable, Reader, Result};
///
/// struct Point(i32, i32);
///
/// impl Readable for Point {
///     fn read_from(input: &mut Reader) -> Result<Point> {
///         Ok(Point(input.read()?, input.read()?))
///     }
/// }
///
/// let Point(x, y) = Reader::from_bytes("3 -4").read()?;
/// assert_eq!((x, y), (3, -4));
/// # Result::<()>::Ok(())
/// ```
pub trait Readable: Sized {
    /// Reads one value, skipping the blanks before it.
    fn read_from(input: &mut Reader) -> Result<Self>;

    /// Whether it makes no difference if the blanks before a value are skipped first.
    #[doc(hidden)]
    const STARTS_WITH_TOKEN: bool = false;

    /// Reads one value, and the literals of `pattern` that come before it.
    #[doc(hidden)]
    fn scan_from(input: &mut Reader, pattern: &mut Pattern) -> Result<Self> {
        input.scan_by_reading(pattern)
    }

    /// Appends `count` values, for which `items` has the capacity.
    #[doc(hidden)]
    #[inline]
    fn read_many(input: &mut Reader, items: &mut Vec<Self>, count: usize) -> Result {
        for _ in 0..count {
            items.push(input.read()?);
        }
        Ok(())
    }
}

macro_rules! readable_integers {
    ($($type:ident)*, in $magnitude:ty, blocks: $blocks:literal) => {$(
        impl Integer for $type {
            type Magnitude = $magnitude;
            const RANGE: Range<$magnitude> = Range { is_signed: $type::MIN != 0, max: $type::MAX as $magnitude };
            const IN_RANGE: &'static str = concat!("an integer that fits ", stringify!($type));
            const BLOCKS: usize = $blocks;

            #[inline(always)]
            fn truncate(value: $magnitude) -> $type {
                value as $type
            }
        }

        impl Readable for $type {
            const STARTS_WITH_TOKEN: bool = true;

            #[cfg_attr(not(optsize), inline(always))]
            fn read_from(input: &mut Reader) -> Result<$type> {
                input.integer()
            }

            #[inline]
            fn scan_from(input: &mut Reader, pattern: &mut Pattern) -> Result<$type> {
                let scanned = input.cursor.with_buffer(|buffer| buffer.scan_integer(pattern, Self::RANGE, Self::IN_RANGE));
                scanned.map(Self::truncate)
            }

            #[inline]
            fn read_many(input: &mut Reader, items: &mut Vec<$type>, count: usize) -> Result {
                input.integers(items, count)
            }
        }
    )*};
}

readable_integers!(i8 i16 i32 isize u8 u16 u32 usize, in u64, blocks: 1);
readable_integers!(i64 u64, in u64, blocks: 2);
readable_integers!(i128 u128, in u128, blocks: 3);

macro_rules! readable_floats {
    ($($type:ident)*) => {$(
        impl Readable for $type {
            const STARTS_WITH_TOKEN: bool = true;

            #[cfg_attr(not(optsize), inline(always))]
            fn read_from(input: &mut Reader) -> Result<$type> {
                input.float()
            }

            #[inline]
            fn scan_from(input: &mut Reader, pattern: &mut Pattern) -> Result<$type> {
                input.cursor.with_buffer(|buffer| buffer.scan_float(pattern))
            }
        }
    )*};
}

readable_floats!(f32 f64);

impl Readable for char {
    #[cfg_attr(not(optsize), inline(always))]
    fn read_from(input: &mut Reader) -> Result<char> {
        input.character()
    }

    #[inline]
    fn scan_from(input: &mut Reader, pattern: &mut Pattern) -> Result<char> {
        input
            .cursor
            .with_buffer(|buffer| buffer.reach_value(pattern))?;
        input.read()
    }
}

impl Readable for Vec<u8> {
    const STARTS_WITH_TOKEN: bool = true;

    #[inline]
    fn read_from(input: &mut Reader) -> Result<Vec<u8>> {
        Ok(input.token()?.to_vec())
    }

    #[inline]
    fn scan_from(input: &mut Reader, pattern: &mut Pattern) -> Result<Vec<u8>> {
        input
            .cursor
            .with_buffer(|buffer| buffer.scan_bytes(pattern))
    }
}

impl Readable for String {
    const STARTS_WITH_TOKEN: bool = true;

    #[inline]
    fn read_from(input: &mut Reader) -> Result<String> {
        let length = input.token()?.len();
        let text = input.cursor.last_text(length);
        text.ok_or_else(|| input.expected("UTF-8 text"))
    }

    #[inline]
    fn scan_from(input: &mut Reader, pattern: &mut Pattern) -> Result<String> {
        input
            .cursor
            .with_buffer(|buffer| buffer.scan_string(pattern))
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    const STARTS_WITH_TOKEN: bool = N > 0 && T::STARTS_WITH_TOKEN;

    #[cfg_attr(not(optsize), inline(always))]
    fn read_from(input: &mut Reader) -> Result<[T; N]> {
        try_array(|| input.read())
    }

    #[inline]
    fn scan_from(input: &mut Reader, pattern: &mut Pattern) -> Result<[T; N]> {
        try_array(|| T::scan_from(input, pattern))
    }
}

#[inline(always)]
fn try_array<T, const N: usize>(mut next: impl FnMut() -> Result<T>) -> Result<[T; N]> {
    let mut items = [(); N].map(|()| None);
    for item in &mut items {
        *item = Some(next()?);
    }
    Ok(items.map(|item| item.expect("the loop set every item")))
}

macro_rules! readable_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Readable, $($rest: Readable),*> Readable for ($first, $($rest),*) {
            const STARTS_WITH_TOKEN: bool = $first::STARTS_WITH_TOKEN;

            #[cfg_attr(not(optsize), inline(always))]
            fn read_from(input: &mut Reader) -> Result<Self> {
                Ok((input.read()?, $(input.read::<$rest>()?),*))
            }

            #[inline]
            fn scan_from(input: &mut Reader, pattern: &mut Pattern) -> Result<Self> {
                Ok(($first::scan_from(input, pattern)?, $($rest::scan_from(input, pattern)?),*))
            }
        }
        readable_tuples!($($rest)*);
    };
}

readable_tuples!(A B C D E F G H I J K L);
