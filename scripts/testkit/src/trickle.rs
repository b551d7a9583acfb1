//! Input that arrives in pieces, as it does from a pipe.

use std::io::{self, Cursor, Read};

use crate::Rng;

/// A reader that hands out its bytes in seeded random chunks, and is now and then interrupted.
///
/// ```
/// let text = std::io::read_to_string(testkit::Trickle::new("in pieces", 3, 1)).unwrap();
/// assert_eq!(text, "in pieces");
/// ```
pub struct Trickle {
    bytes: Cursor<Vec<u8>>,
    largest_chunk: usize,
    rng: Rng,
}

impl Trickle {
    /// Each read gives from one to `largest_chunk` of `bytes`.
    pub fn new(bytes: impl Into<Vec<u8>>, largest_chunk: usize, seed: u64) -> Trickle {
        Trickle {
            bytes: Cursor::new(bytes.into()),
            largest_chunk,
            rng: Rng::new(seed),
        }
    }
}

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rng.range(1..=10) == 1 {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let chunk = self.rng.range(1..=self.largest_chunk).min(buffer.len());
        self.bytes.read(&mut buffer[..chunk])
    }
}
