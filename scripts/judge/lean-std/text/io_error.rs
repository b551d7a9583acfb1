//! An `io::Error` in a few words, without std's tables of kinds and messages.

use std::fmt::{Debug, Display, Formatter, Result};
use std::io::Error;

/// Replaces `Display`.
pub fn display(formatter: &mut Formatter<'_>, error: &Error) -> Result {
    match error.get_ref() {
        Some(inner) => Display::fmt(inner, formatter),
        None => formatter.write_str("I/O error"),
    }
}

/// Replaces `Debug`.
pub fn debug(formatter: &mut Formatter<'_>, error: &Error) -> Result {
    match error.get_ref() {
        Some(inner) => Debug::fmt(inner, formatter),
        None => display(formatter, error),
    }
}
