//! Passes one program's output on to another's input, on a thread of its own.

use std::io::{PipeReader, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::transcript::{Speaker, Transcript};
use crate::base::{threads, Result};
use crate::process::{os, run_error, Invocation, Output};

/// What the thread has done, for the conversation to inspect.
#[derive(Default)]
pub struct Progress {
    /// How many bytes the speaker has written.
    pub total: u64,
    /// When something first moved, since this was last taken.
    pub first_move: Option<Instant>,
    /// Whether output is waiting for room in the listener's pipe.
    pub is_stuck: bool,
    /// Whether the speaker has finished, and the listener has been sent everything.
    pub is_drained: bool,
    /// The interactor's stdin stays open here after the solution's output has ended.
    pub held_input: Option<PipeWriter>,
}

pub struct Relay {
    speaker: Speaker,
    /// The speaker's output and the listener's input, until the thread takes them.
    pipes: Option<(Output, PipeWriter)>,
    progress: Arc<Mutex<Progress>>,
}

impl Relay {
    /// Returns a relay that has not started, the speaker's stdout and the listener's stdin.
    pub fn new(speaker: Speaker, program: &Invocation) -> Result<(Relay, PipeWriter, PipeReader)> {
        let (source, stdout) = Output::pipe(program.writes_crlf())?;
        let (stdin, sink) = os::pipe().map_err(run_error)?;
        let relay = Relay {
            speaker,
            pipes: Some((source, sink)),
            progress: Arc::default(),
        };
        Ok((relay, stdout, stdin))
    }

    pub fn has_started(&self) -> bool {
        self.pipes.is_none()
    }

    /// Starts the thread, unless that has been done.
    pub fn start(&mut self, transcript: &Arc<Mutex<Transcript>>) -> Result {
        let Some((mut source, mut sink)) = self.pipes.take() else {
            return Ok(());
        };
        let (speaker, progress, transcript) = (
            self.speaker,
            Arc::clone(&self.progress),
            Arc::clone(transcript),
        );
        threads::detach(move || {
            let note_move = |is_stuck: bool| {
                let mut progress = lock(&progress);
                progress.first_move.get_or_insert_with(Instant::now);
                progress.is_stuck = is_stuck;
                progress
            };
            let mut buffer = vec![0; 1 << 16];
            while let Ok(count @ 1..) = source.read(&mut buffer) {
                lock(&transcript).record(speaker, &buffer[..count]);
                note_move(true).total += count as u64;
                // Once the listener has closed its input, the rest is discarded.
                let _ = sink.write_all(&buffer[..count]);
                drop(note_move(false));
            }
            let mut progress = note_move(false);
            progress.is_drained = true;
            progress.held_input = (speaker == Speaker::Solution).then_some(sink);
        })?;
        Ok(())
    }

    pub fn progress(&self) -> MutexGuard<'_, Progress> {
        lock(&self.progress)
    }
}

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
