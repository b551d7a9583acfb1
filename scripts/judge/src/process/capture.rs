//! Takes a program's stdout through a pipe into a file.
//!
//! If the program wrote to the file itself, only the program would learn that the disk is full, and it
//! would then seem to crash, or to print too little.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};

use super::system::{self, Event};
use super::{run_error, MEGABYTE};
use crate::base::{error, Result};

const BUFFER_SIZE: usize = 1 << 16;

pub struct Capture<'a> {
    /// The pipe is dropped at its end.
    pipe: Option<PipeReader>,
    file: &'a File,
    buffer: Vec<u8>,
    /// How many bytes the program has written.
    pub total: u64,
}

impl<'a> Capture<'a> {
    /// Returns a capture, and the program's stdout.
    pub fn new(file: &'a File) -> Result<(Capture<'a>, PipeWriter)> {
        let (pipe, stdout) = io::pipe().map_err(run_error)?;
        system::set_nonblocking(&pipe).map_err(run_error)?;
        let capture = Capture {
            pipe: Some(pipe),
            file,
            buffer: vec![0; BUFFER_SIZE],
            total: 0,
        };
        Ok((capture, stdout))
    }

    /// The event that calls for an [`advance`](Self::advance).
    pub fn event(&self) -> Option<Event<'_>> {
        self.pipe.as_ref().map(Event::readable)
    }

    /// Moves what is in the pipe, and returns how many bytes that was. It stops after a megabyte, so
    /// that endless output cannot keep the limits from being checked.
    pub fn advance(&mut self) -> Result<u64> {
        let before = self.total;
        while let (Some(pipe), true) = (&mut self.pipe, self.total - before < MEGABYTE) {
            let read = system::unless_blocked(pipe.read(&mut self.buffer));
            let Some(count) = read.map_err(run_error)? else {
                break;
            };
            let written = self.file.write_all(&self.buffer[..count]);
            written.map_err(|cause| {
                error!("cannot keep a program's output in the target folder: {cause}")
            })?;
            self.total += count as u64;
            self.pipe.take_if(|_| count == 0);
            if count < BUFFER_SIZE {
                break;
            }
        }
        Ok(self.total - before)
    }
}
