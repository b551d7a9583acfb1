//! The process's one reader on standard input, and its one writer on standard output.

use std::mem::ManuallyDrop;
use std::ptr::addr_of_mut;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::input::{Window, CAPACITY};
use crate::sys::ExitHook;
use crate::{Reader, Result, Writer};

/// Whoever sets this flag may use `BETWEEN_RUNS`, until they clear it.
static IS_RUNNING: AtomicBool = AtomicBool::new(false);
static mut BETWEEN_RUNS: Option<(Box<Window>, Writer)> = None;

/// Runs `solve` on standard input and output, then flushes the output. A later call goes on where this
/// one has stopped reading.
///
/// If `solve` fails, what it wrote still comes out. The error goes to standard error as one line,
/// and the process exits with status 1. The output also comes out if `solve` calls `process::exit`, or
/// if it panics anywhere but in a C or C++ submission.
///
/// If standard input is a terminal, each of the first 65,535 writes is flushed, so that what is typed
/// is answered at once.
///
/// ```no_run
/// common_io::run(|input, output| {
///     output.line(input.read::<i64>()? * 2);
///     Ok(())
/// });
/// ```
///
/// # Panics
///
/// Panics if another call has not returned yet.
#[inline]
pub fn run(solve: impl FnOnce(&mut Reader, &mut Writer) -> Result) {
    let mut borrowed = BorrowedStreams::take();
    let (input, output) = &mut *borrowed.streams;
    let result = solve(input, output);
    drop(borrowed);
    if let Err(error) = result {
        error.exit();
    }
}

/// The streams are moved out of their static, so that their places can stay in registers. They are
/// flushed and put back when this is dropped, which it is in a panic too.
struct BorrowedStreams {
    streams: ManuallyDrop<(Reader, Writer)>,
    _hook: Option<ExitHook>,
}

impl BorrowedStreams {
    #[inline(always)]
    fn take() -> BorrowedStreams {
        let was_running = IS_RUNNING.swap(true, Ordering::Acquire);
        assert!(!was_running, "`common_io::run` is already running");
        // SAFETY: this call has set `IS_RUNNING`, and the static is written before it is read again.
        let kept = unsafe { addr_of_mut!(BETWEEN_RUNS).read() };
        let (window, mut output) =
            kept.unwrap_or_else(|| (Window::new(None, CAPACITY), Writer::new(true)));
        BorrowedStreams {
            _hook: output.flush_at_exit(),
            streams: ManuallyDrop::new((Reader::from_window(window), output)),
        }
    }
}

impl Drop for BorrowedStreams {
    #[inline(always)]
    fn drop(&mut self) {
        self.streams.1.flush();
        // SAFETY: `IS_RUNNING` is still set, and `self.streams` is not used again.
        unsafe {
            let (input, output) = ManuallyDrop::take(&mut self.streams);
            addr_of_mut!(BETWEEN_RUNS).write(Some((input.into_window(), output)));
        }
        IS_RUNNING.store(false, Ordering::Release);
    }
}
