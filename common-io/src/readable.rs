//! The types that a [`Reader`] can read.

use crate::{Reader, Result};

/// A value that [`Reader::read`] can parse: integers of up to 64 bits (`u8` is a number), `String`
/// and `Vec<u8>` (one token each), and tuples and arrays of them.
///
/// An integer is an optional sign and decimal digits, under 64 KiB in all.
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
}

macro_rules! readable_integers {
    ($($type:ident)*) => {$(
        impl Readable for $type {
            #[inline]
            fn read_from(input: &mut Reader) -> Result<$type> {
                let below = ($type::MIN as i64).unsigned_abs();
                let in_range = concat!("an integer that fits ", stringify!($type));
                Ok(input.integer(below, $type::MAX as u64, in_range)? as $type)
            }
        }
    )*};
}

readable_integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl Readable for Vec<u8> {
    fn read_from(input: &mut Reader) -> Result<Vec<u8>> {
        Ok(input.token()?.to_vec())
    }
}

impl Readable for String {
    fn read_from(input: &mut Reader) -> Result<String> {
        String::from_utf8(input.read()?).map_err(|_| input.expected("UTF-8 text"))
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    #[inline]
    fn read_from(input: &mut Reader) -> Result<[T; N]> {
        let mut items = [(); N].map(|()| None);
        for item in &mut items {
            *item = Some(input.read()?);
        }
        Ok(items.map(|item| item.expect("the loop set every item")))
    }
}

macro_rules! readable_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Readable, $($rest: Readable),*> Readable for ($first, $($rest),*) {
            #[inline]
            fn read_from(input: &mut Reader) -> Result<Self> {
                Ok((input.read()?, $(input.read::<$rest>()?),*))
            }
        }
        readable_tuples!($($rest)*);
    };
}

readable_tuples!(A B C D E F G H I J K L);
