//! What is left to the system: the standard streams, the end of the process, and the floats that have
//! no fast path.

#[cfg(embedded)]
mod libc;
#[cfg(not(embedded))]
mod portable;

#[cfg(embedded)]
pub use libc::*;
#[cfg(not(embedded))]
pub use portable::*;

use std::io::{self, ErrorKind, Read};

use crate::{Error, Result};

/// The most decimals that `format_float` takes. Past them, every `f64` has only zeros.
pub const MAX_DECIMALS: usize = 1074;

/// What an [`ExitHook`] calls, with its argument.
pub type Callback = unsafe extern "C" fn(*mut ());

pub fn read_stdin(buffer: &mut [u8]) -> Result<usize> {
    try_read(buffer).map_err(|cause| failure(b"cannot read input: ", cause))
}

pub fn write_stdout(bytes: &[u8]) {
    if let Err(cause) = try_write(bytes) {
        failure(b"cannot write output: ", cause).exit()
    }
}

pub fn read_from(source: &mut impl Read, buffer: &mut [u8]) -> Result<usize> {
    retry_read(source, buffer)
        .map_err(|cause| Error::new(("cannot read input: ", cause.to_string())))
}

/// One read from any source, retried while it is interrupted.
fn retry_read(source: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Only this file makes an [`Error`]. If code for another system named that type, a `.rs` submission
/// would have to keep all that it can do.
#[cold]
#[inline(never)]
fn failure(action: &[u8], cause: Cause) -> Error {
    let description = describe(cause);
    Error::empty().and(action).and(description.as_ref())
}
