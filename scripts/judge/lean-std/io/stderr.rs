//! Standard error, which has no buffer.

use std::fmt::Arguments;

use super::{stdout, write_formatted};
use crate::system::{self, crash, libc};

/// Returns whether all was written. If not, `errno` says why.
#[inline(never)]
pub fn write(bytes: &[u8]) -> bool {
    // Both streams may lead to the same file.
    stdout::catch_up();
    system::write_all(libc::STDERR, bytes)
}

#[inline]
pub fn taken_at_once(bytes: &[u8]) -> &[u8] {
    bytes
}

#[inline]
pub fn flush() -> bool {
    true
}

#[inline(never)]
pub fn eprint(arguments: Arguments<'_>, ending: &str) {
    if !(write_formatted(write, arguments) && write(ending.as_bytes())) {
        crash();
    }
}
