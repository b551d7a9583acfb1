//! The one error type: a line of text.

use std::fmt;

use crate::{sys, Writable, Writer};

/// The result of a solution, or of a read.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why a solution stopped, as one line of text. `?` turns any std error into one.
///
/// ```
/// fn narrow(n: i64) -> common_io::Result<u8> {
///     Ok(u8::try_from(n)?)
/// }
/// assert!(narrow(256).unwrap_err().to_string().contains("out of range"));
/// ```
pub struct Error {
    // The message is boxed, so that a `Result<u64>` comes back in two registers.
    message: Box<Writer>,
}

impl Error {
    /// An error that is not about a place in the input. For one that is, see
    /// [`Reader::error`](crate::Reader::error).
    ///
    /// ```
    /// let error = common_io::Error::new(("no path to node ", 7));
    /// assert_eq!(error.to_string(), "no path to node 7");
    /// ```
    #[inline]
    pub fn new(message: impl Writable) -> Error {
        Error::empty().and_write(message)
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn empty() -> Error {
        Error {
            message: Box::new(Writer::in_memory()),
        }
    }

    /// Messages are built a part at a time, so that all share this one copy of the code.
    #[cold]
    #[inline(never)]
    pub(crate) fn and(mut self, text: &[u8]) -> Error {
        self.message.write(text);
        self
    }

    pub(crate) fn and_write(mut self, value: impl Writable) -> Error {
        value.write_to(&mut self.message);
        self
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        self.message.as_bytes()
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn exit(self) -> ! {
        sys::exit_with_message(self.and(b"\n").message.as_bytes())
    }
}

// This blanket conversion is why `Error` cannot itself implement `std::error::Error`.
impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Error {
        Error::new(error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&String::from_utf8_lossy(self.as_bytes()))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
