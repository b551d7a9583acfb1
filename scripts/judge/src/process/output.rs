//! What a program writes into a pipe, with the line ends that it would write on a judge.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::mem;

use super::{os, run_error};
use crate::base::Result;

pub struct Output<R = PipeReader> {
    pipe: R,
    has_crlf: bool,
    /// Whether the last read ended in a CR, whose meaning depends on the next byte.
    holds_cr: bool,
}

impl Output {
    /// Returns both ends of a new pipe. If what is written `has_crlf`, each CRLF is read as LF.
    pub fn pipe(has_crlf: bool) -> Result<(Output, PipeWriter)> {
        let (pipe, writer) = os::pipe().map_err(run_error)?;
        let output = Output {
            pipe,
            has_crlf,
            holds_cr: false,
        };
        Ok((output, writer))
    }
}

impl<R: Read> Read for Output<R> {
    /// `buffer` must have room for two bytes.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.has_crlf {
            return self.pipe.read(buffer);
        }
        loop {
            let held = usize::from(mem::take(&mut self.holds_cr));
            buffer[..held].fill(b'\r');
            let end = match self.pipe.read(&mut buffer[held..])? {
                0 => return Ok(held),
                count => held + count,
            };
            self.holds_cr = buffer[end - 1] == b'\r';
            let mut kept = 0;
            for index in 0..end {
                if !matches!(buffer[index..end], [b'\r'] | [b'\r', b'\n', ..]) {
                    buffer[kept] = buffer[index];
                    kept += 1;
                }
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TestRng;

    #[test]
    fn text_mode_is_undone_exactly_wherever_a_read_ends() {
        for seed in 0..500 {
            let meant = TestRng::new(seed).pieces(&["\r", "\n", "a"], 12).concat();
            let written = meant.replace('\n', "\r\n");
            let mut output = Output {
                pipe: written.as_bytes(),
                has_crlf: true,
                holds_cr: false,
            };
            let (mut buffer, mut found) = (vec![0; 2 + seed as usize % 4], Vec::new());
            while let count @ 1.. = output.read(&mut buffer).unwrap() {
                found.extend_from_slice(&buffer[..count]);
            }
            assert_eq!(found, meant.as_bytes(), "{written:?}");
        }
    }
}
