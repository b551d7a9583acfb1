//! Passes one program's output on to another's input, without ever blocking.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::ops::Range;

use crate::process::system::{self, Event};

pub struct Relay {
    /// The source is dropped once the speaker has closed it.
    source: Option<PipeReader>,
    /// The sink is dropped once either side has closed it, and later output is discarded.
    sink: Option<PipeWriter>,
    buffer: Vec<u8>,
    unsent: Range<usize>,
    /// How many bytes the speaker has written.
    pub total: u64,
}

impl Relay {
    /// Returns a relay, the speaker's stdout and the listener's stdin.
    pub fn new() -> io::Result<(Relay, PipeWriter, PipeReader)> {
        let ((source, stdout), (stdin, sink)) = (io::pipe()?, io::pipe()?);
        system::set_nonblocking(&source)?;
        system::set_nonblocking(&sink)?;
        let relay = Relay {
            source: Some(source),
            sink: Some(sink),
            buffer: vec![0; 1 << 16],
            unsent: 0..0,
            total: 0,
        };
        Ok((relay, stdout, stdin))
    }

    /// The event that calls for an [`advance`](Self::advance).
    pub fn event(&self) -> Option<Event<'_>> {
        match self.unsent.is_empty() {
            true => self.source.as_ref().map(Event::readable),
            false => self.sink.as_ref().map(Event::writable),
        }
    }

    /// Moves what can move now, and passes the new bytes to `on_read`. Returns whether anything
    /// moved.
    pub fn advance(
        &mut self,
        has_speaker_ended: bool,
        on_read: impl FnOnce(&[u8]),
    ) -> io::Result<bool> {
        let mut has_moved = false;
        if let (Some(source), true) = (&mut self.source, self.unsent.is_empty()) {
            // A stray process that still holds the pipe is not waited for.
            let count = system::unless_blocked(source.read(&mut self.buffer))?;
            let Some(count) = count.or(has_speaker_ended.then_some(0)) else {
                return Ok(false);
            };
            on_read(&self.buffer[..count]);
            (self.unsent, self.total, has_moved) = (0..count, self.total + count as u64, true);
            self.source.take_if(|_| count == 0);
        }
        if let (Some(sink), false) = (&mut self.sink, self.unsent.is_empty()) {
            match system::unless_blocked(sink.write(&self.buffer[self.unsent.clone()])) {
                Ok(None) => return Ok(has_moved),
                Ok(Some(count)) => self.unsent.start += count,
                Err(error) if error.kind() == ErrorKind::BrokenPipe => self.sink = None,
                Err(error) => return Err(error),
            }
            has_moved = true;
        }
        if self.sink.is_none() {
            self.unsent = 0..0;
        }
        Ok(has_moved)
    }

    /// Whether output is waiting for room in the listener's pipe.
    pub fn is_stuck(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// Whether the speaker has finished, and the listener has been sent everything.
    pub fn is_drained(&self) -> bool {
        self.source.is_none()
    }

    /// Whether the relay is drained, but the listener has not yet seen the end of its input.
    pub fn holds_back_eof(&self) -> bool {
        self.is_drained() && self.sink.is_some()
    }

    /// Lets the listener see the end of its input.
    pub fn close(&mut self) {
        self.sink = None;
    }
}
