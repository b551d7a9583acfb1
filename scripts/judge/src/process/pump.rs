//! Empties a pipe on a thread of its own.

use std::io::{self, PipeWriter, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use super::Output;
use crate::base::{threads, Result};

/// After a read of fewer bytes than this, the pipe is left alone for a [`PAUSE`]. Otherwise a program
/// that prints a line at a time would spend its own CPU time on waking the thread.
pub const LARGE_READ: usize = 4096;
const PAUSE: Duration = Duration::from_millis(1);

pub struct Pump<W> {
    thread: JoinHandle<io::Result<W>>,
    total: Arc<AtomicU64>,
    /// Dropping this cuts short the thread's pause, and all its later ones.
    allows_pauses: Sender<()>,
}

impl<W: Write + Send + 'static> Pump<W> {
    /// Returns a pump into `sink`, and the [pipe](Output::pipe) that feeds it. It stops after `limit` bytes.
    pub fn start(mut sink: W, limit: u64, has_crlf: bool) -> Result<(Pump<W>, PipeWriter)> {
        let (reader, writer) = Output::pipe(has_crlf)?;
        let total = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&total);
        let (allows_pauses, pause_timer) = mpsc::channel();
        let thread = threads::detach(move || {
            copy(reader, &mut sink, &counter, limit, &pause_timer).map(|()| sink)
        })?;
        Ok((
            Pump {
                thread,
                total,
                allows_pauses,
            },
            writer,
        ))
    }

    /// How many bytes have come through so far.
    pub fn total(&self) -> u64 {
        self.total.load(Ordering::Relaxed)
    }

    /// Waits for the end of the pipe, and returns the sink and the total.
    pub fn finish(self) -> io::Result<(W, u64)> {
        drop(self.allows_pauses);
        let sink = threads::unwrap(self.thread.join())?;
        Ok((sink, self.total.load(Ordering::Relaxed)))
    }
}

fn copy(
    mut pipe: Output,
    sink: &mut impl Write,
    total: &AtomicU64,
    limit: u64,
    pause_timer: &Receiver<()>,
) -> io::Result<()> {
    let mut buffer = vec![0; 1 << 16];
    while total.load(Ordering::Relaxed) <= limit {
        let count = pipe.read(&mut buffer)?;
        if count == 0 {
            break;
        }
        sink.write_all(&buffer[..count])?;
        total.fetch_add(count as u64, Ordering::Relaxed);
        if count < LARGE_READ {
            let _ = pause_timer.recv_timeout(PAUSE);
        }
    }
    Ok(())
}

/// A sink that keeps only the last bytes.
pub struct Tail {
    pub bytes: Vec<u8>,
    pub capacity: usize,
}

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend(bytes);
        self.bytes
            .drain(..self.bytes.len().saturating_sub(self.capacity));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tail_has_the_last_bytes_and_the_total_counts_all() {
        let tail = Tail {
            bytes: Vec::new(),
            capacity: 3,
        };
        let (pump, mut pipe) = Pump::start(tail, u64::MAX, false).unwrap();
        pipe.write_all(&[b'.'; 200_000]).unwrap();
        pipe.write_all(b"end").unwrap();
        drop(pipe);
        let (tail, total) = pump.finish().unwrap();
        assert_eq!((&tail.bytes[..], total), (&b"end"[..], 200_003));
    }

    #[test]
    fn endless_output_is_cut_off_soon_after_the_limit() {
        let (pump, mut pipe) = Pump::start(io::sink(), 100_000, false).unwrap();
        assert!(io::copy(&mut io::repeat(b'.'), &mut pipe).is_err());
        assert!((100_001..200_000).contains(&pump.finish().unwrap().1));
    }
}
