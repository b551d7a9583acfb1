//! The types that a [`Writer`] can write.

use super::digits::{put_integer, put_sign, put_wide};
use super::Writer;

/// A value that [`Writer::write`] can print: any integer (`u8` is a number), `char`, strings,
/// bytes as text, `()` for nothing, and references to them and tuples of them. A float needs
/// [`Fixed`](crate::Fixed), a list [`Join`](crate::Join), and any other `Display` [`Show`](crate::Show).
///
/// A type of your own can be one too:
///
/// ```
/// use common_io::{Writable, Writer};
///
/// struct Point(i32, i32);
///
/// impl Writable for Point {
///     fn write_to(&self, output: &mut Writer) {
///         output.write((self.0, ' ', self.1));
///     }
/// }
///
/// let mut output = Writer::in_memory();
/// output.line(Point(3, -4));
/// assert_eq!(output.as_bytes(), b"3 -4\n");
/// ```
pub trait Writable {
    /// Writes this value, with nothing around it.
    fn write_to(&self, output: &mut Writer);
}

macro_rules! writable {
    ($($type:ty),* => |$this:ident, $output:ident| $body:expr) => {$(
        impl Writable for $type {
            #[cfg_attr(not(optsize), inline(always))]
            #[allow(clippy::unnecessary_cast)] // The cast is needed for the other types.
            fn write_to(&$this, $output: &mut Writer) {
                $body
            }
        }
    )*};
}

writable!(u8, u16, u32, u64, usize => |self, output| {
    output.appender.append(|room| put_integer(room, 0, *self as u64))
});
writable!(i8, i16, i32, i64, isize => |self, output| {
    output.appender.append(|room| {
        let at = put_sign(room, *self < 0);
        put_integer(room, at, self.unsigned_abs() as u64)
    })
});
writable!(u128 => |self, output| output.appender.append(|room| put_wide(room, 0, *self)));
writable!(i128 => |self, output| {
    output.appender.append(|room| {
        let at = put_sign(room, *self < 0);
        put_wide(room, at, self.unsigned_abs())
    })
});
writable!(char => |self, output| output.text(self.encode_utf8(&mut [0; 4]).as_bytes()));
writable!(str, String => |self, output| output.write(self.as_bytes()));

/// An element of a list. Only a list of `u8` can be written, but `i32` has this trait too: otherwise rustc
/// would infer `u8` for `vec![1, 2]`, and the list would be written as bytes.
pub trait Element: Sized {
    /// A list of this type.
    type List: ?Sized;

    /// Gives the list back.
    fn list(items: &[Self]) -> &Self::List;
}

impl Element for u8 {
    type List = [u8];

    #[inline(always)]
    fn list(items: &[u8]) -> &[u8] {
        items
    }
}

impl Element for i32 {
    type List = [i32];

    fn list(items: &[i32]) -> &[i32] {
        items
    }
}

impl<T: Element<List = [u8]>> Writable for Vec<T> {
    #[cfg_attr(not(optsize), inline(always))]
    fn write_to(&self, output: &mut Writer) {
        output.write(self.as_slice());
    }
}

impl<T: Element<List = [u8]>> Writable for [T] {
    #[cfg_attr(not(optsize), inline(always))]
    #[cfg_attr(optsize, inline(never))]
    fn write_to(&self, output: &mut Writer) {
        output.text(T::list(self));
    }
}

impl<T: Element<List = [u8]>, const N: usize> Writable for [T; N] {
    #[inline]
    fn write_to(&self, output: &mut Writer) {
        output.text(T::list(self));
    }
}

impl<T: Writable + ?Sized> Writable for &T {
    #[inline(always)]
    fn write_to(&self, output: &mut Writer) {
        (**self).write_to(output);
    }
}

impl<T: Writable + ?Sized> Writable for &mut T {
    #[inline]
    fn write_to(&self, output: &mut Writer) {
        (**self).write_to(output);
    }
}

macro_rules! writable_tuples {
    () => {
        impl Writable for () {
            #[inline]
            fn write_to(&self, _: &mut Writer) {}
        }
    };
    ($first:ident $($rest:ident)*) => {
        impl<$first: Writable, $($rest: Writable),*> Writable for ($first, $($rest),*) {
            #[cfg_attr(not(optsize), inline(always))]
            #[allow(non_snake_case)]
            fn write_to(&self, output: &mut Writer) {
                let ($first, $($rest),*) = self;
                $first.write_to(output);
                $($rest.write_to(output);)*
            }
        }
        writable_tuples!($($rest)*);
    };
}

writable_tuples!(A B C D E F G H I J K L);
