//! Reads a file of any size, at any place, in fixed memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use crate::base::{At, Result};

const SIZE: usize = 1 << 16;

/// A failed read looks like the end of the file, until [`finish`](Self::finish) reports it.
pub struct Window<R> {
    source: R,
    size: usize,
    bytes: Vec<u8>,
    /// Where in the file `bytes` start.
    start: u64,
    /// The file's length, once a read has met its end.
    end: Option<u64>,
    failure: Option<io::Error>,
}

impl<R: Read + Seek> Window<R> {
    pub fn new(source: R) -> Window<R> {
        Window::with_size(source, SIZE)
    }

    pub fn with_size(source: R, size: usize) -> Window<R> {
        Window {
            source,
            size,
            bytes: Vec::with_capacity(size),
            start: 0,
            end: None,
            failure: None,
        }
    }

    /// Returns some of the bytes from `offset` on, and none only at the end of the file.
    #[inline]
    pub fn bytes_from(&mut self, offset: u64) -> &[u8] {
        if offset.wrapping_sub(self.start) >= self.bytes.len() as u64 {
            if self.end.is_some_and(|end| offset >= end) {
                return &[];
            }
            self.move_to(offset);
        }
        &self.bytes[(offset - self.start) as usize..]
    }

    #[inline]
    pub fn byte(&mut self, offset: u64) -> Option<u8> {
        self.bytes_from(offset).first().copied()
    }

    /// Each byte from `offset` to the end of the file.
    pub fn iter_from(&mut self, offset: u64) -> impl Iterator<Item = u8> + '_ {
        (offset..).map_while(|offset| self.byte(offset))
    }

    pub fn finish(self) -> io::Result<()> {
        self.failure.map_or(Ok(()), Err)
    }

    #[cold]
    fn move_to(&mut self, offset: u64) {
        self.start = offset;
        self.bytes.clear();
        let read = self.source.seek(SeekFrom::Start(offset)).and_then(|_| {
            let mut part = self.source.by_ref().take(self.size as u64);
            part.read_to_end(&mut self.bytes)
        });
        if self.bytes.len() < self.size {
            self.end = Some(offset + self.bytes.len() as u64);
        }
        self.failure = read.err().or(self.failure.take());
    }
}

/// Reads up to `max` bytes from the start of a file, and rewinds it.
pub fn start_of(mut file: impl Read + Seek, max: usize) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.rewind()?;
    file.by_ref().take(max as u64).read_to_end(&mut start)?;
    file.rewind().map(|()| start)
}

pub fn start_of_file(path: &Path, max: usize) -> Result<Vec<u8>> {
    start_of(File::open(path).at(path)?, max).at(path)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::base::TestRng;

    #[test]
    fn any_byte_can_be_read_in_any_order() {
        for seed in 0..200 {
            let mut random = TestRng::new(seed);
            let text = random.pieces(b"abcdefg", 30);
            let mut window = Window::with_size(Cursor::new(&text), 1 + random.below(8));
            for offset in (0..50).map(|_| random.below(35)) {
                assert_eq!(window.byte(offset as u64), text.get(offset).copied());
            }
        }
    }

    #[test]
    fn a_failed_read_is_not_lost() {
        let scratch = crate::base::Scratch::for_test();
        let write_only = File::create(scratch.join("a")).unwrap();
        let mut window = Window::new(write_only);
        assert_eq!(window.byte(0), None);
        assert!(window.finish().is_err());
    }
}
