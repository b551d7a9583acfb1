//! What is left to the system: the standard streams, and the floats that have no fast path.

#[cfg(any(not(unix), feature = "portable"))]
mod portable;
#[cfg(all(unix, not(feature = "portable")))]
mod unix;

#[cfg(any(not(unix), feature = "portable"))]
pub use portable::*;
#[cfg(all(unix, not(feature = "portable")))]
pub use unix::*;

use std::io::{ErrorKind, Read};

use crate::{Error, Result};

/// The most decimals that `write_float` takes. Past them, every `f64` has only zeros.
pub const MAX_DECIMALS: usize = 1074;

/// One read from any source, retried while it is interrupted.
pub fn read_from(source: &mut impl Read, buffer: &mut [u8]) -> Result<usize> {
    loop {
        match source.read(buffer) {
            Ok(count) => return Ok(count),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(Error::new(("cannot read input: ", error.to_string()))),
        }
    }
}
