//! Writing with std's formatting.

use std::fmt::Display;

use super::{Writable, Writer};

/// Any value that implements `Display`, written as `{}` writes it. This brings in std's formatting
/// code, which is slower than the other [`Writable`]s and costs kilobytes in a C submission.
///
/// ```
/// use common_io::{AlignRight, Show, Writer};
///
/// let mut output = Writer::in_memory();
/// output.write((Show(0.5), AlignRight(Show(true), 5)));
/// assert_eq!(output.as_bytes(), b"0.5 true");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Show<T>(pub T);

impl<T: Display> Writable for Show<T> {
    fn write_to(&self, output: &mut Writer) {
        write!(output, "{}", self.0);
    }
}
