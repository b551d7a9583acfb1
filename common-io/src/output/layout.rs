//! Lists, and padding to a width.

use super::{Writable, Writer};

/// Items with a separator between them. The items are anything that can be cloned and iterated, so
/// pass a collection by reference.
///
/// ```
/// use common_io::{Join, Writer};
///
/// let mut output = Writer::in_memory();
/// output.line(Join(&vec![3, 1, 2], ' '));
/// output.line(Join((1..4).map(|n| n * n), ", "));
/// assert_eq!(output.as_bytes(), b"3 1 2\n1, 4, 9\n");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Join<I, S>(pub I, pub S);

/// A value after as many spaces as bring it to a width in characters, like `%5d`. A wider value is
/// written whole.
///
/// ```
/// let mut output = common_io::Writer::in_memory();
/// output.write(common_io::AlignRight(-42, 5));
/// assert_eq!(output.as_bytes(), b"  -42");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AlignRight<T>(pub T, pub usize);

/// A value before as many spaces as bring it to a width in characters, like `%-5s`. A wider value
/// is written whole.
///
/// ```
/// let mut output = common_io::Writer::in_memory();
/// output.write((common_io::AlignLeft("ab", 5), '|'));
/// assert_eq!(output.as_bytes(), b"ab   |");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AlignLeft<T>(pub T, pub usize);

/// A number with as many zeros after its sign as bring it to a width, like `%05d`. A wider number is
/// written whole.
///
/// ```
/// use common_io::{Writer, ZeroPad};
///
/// let mut output = Writer::in_memory();
/// output.write((ZeroPad(9, 2), ':', ZeroPad(-5, 4)));
/// assert_eq!(output.as_bytes(), b"09:-005");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ZeroPad<T>(pub T, pub usize);

impl<I: IntoIterator + Clone, S: Writable> Writable for Join<I, S>
where
    I::Item: Writable,
{
    #[inline]
    fn write_to(&self, output: &mut Writer) {
        for (index, item) in self.0.clone().into_iter().enumerate() {
            if index > 0 {
                output.write(&self.1);
            }
            output.write(item);
        }
    }
}

impl<T: Writable> Writable for AlignRight<T> {
    fn write_to(&self, output: &mut Writer) {
        pad(output, &self.0, self.1, b' ', |_| 0);
    }
}

impl<T: Writable> Writable for AlignLeft<T> {
    fn write_to(&self, output: &mut Writer) {
        pad(output, &self.0, self.1, b' ', <[u8]>::len);
    }
}

impl<T: Writable> Writable for ZeroPad<T> {
    fn write_to(&self, output: &mut Writer) {
        let after_sign = |text: &[u8]| usize::from(matches!(text, [b'-' | b'+', ..]));
        pad(output, &self.0, self.1, b'0', after_sign);
    }
}

/// Writes `value`, and inserts `filler` at the `index` in its text.
#[inline]
fn pad(
    output: &mut Writer,
    value: impl Writable,
    width: usize,
    filler: u8,
    index: impl Fn(&[u8]) -> usize,
) {
    output.holding(|output| {
        let start = output.as_bytes().len();
        output.write(value);
        let text = &output.as_bytes()[start..];
        let (index, count) = (start + index(text), shortfall(text, width));
        output.appender.insert(index, filler, count);
    });
}

/// How many characters `text` is short of `width`.
#[inline(never)]
fn shortfall(text: &[u8], width: usize) -> usize {
    let characters = text.iter().filter(|&&byte| byte & 0xc0 != 0x80);
    width - characters.take(width).count()
}
