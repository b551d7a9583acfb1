use std::io::{self, Read};

use common_io::{Readable, Reader, Writable, Writer};
use testkit::{Rng, Trickle};

pub fn all<T: Readable>(mut input: Reader) -> Vec<T> {
    std::iter::from_fn(|| input.try_read().unwrap()).collect()
}

pub fn first_error<T: Readable>(mut input: Reader) -> String {
    loop {
        if let Err(error) = input.read::<T>() {
            return error.to_string();
        }
    }
}

pub fn written(value: impl Writable) -> String {
    let mut output = Writer::in_memory();
    output.write(value);
    String::from_utf8(output.as_bytes().to_vec()).unwrap()
}

/// `tokens` in one stream, in random spacing and chunks. Large chunks take the fast paths, and
/// small ones the slow.
pub fn streams(tokens: &[String], rng: &mut Rng) -> [Reader; 3] {
    [1 << 16, 300, 5].map(|chunk| {
        let gaps = [" ", " ", "\n", "\r\n", " \t "];
        let text: String = tokens
            .iter()
            .map(|token| format!("{token}{}", rng.pick(&gaps)))
            .collect();
        Reader::new(Trickle::new(text, chunk, rng.bits()))
    })
}

/// Now and then, puts one of `strays` into `token`.
pub fn damaged(mut token: String, strays: &[char], rng: &mut Rng) -> String {
    if rng.range(1..=5) == 1 {
        token.insert(rng.range(0..=token.len()), rng.pick(strays));
    }
    token
}

/// A source that fails where a pipe would block.
pub struct Stalled;

impl Read for Stalled {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(io::ErrorKind::Other, "stalled"))
    }
}
