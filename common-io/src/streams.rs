//! The process's one reader on standard input, and its one writer on standard output.

use std::mem::ManuallyDrop;
use std::ptr::addr_of_mut;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::input::{Window, CAPACITY};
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
/// Panics if another call is still running, or has panicked.
#[inline]
pub fn run(solve: impl FnOnce(&mut Reader, &mut Writer) -> Result) {
    let was_running = IS_RUNNING.swap(true, Ordering::Acquire);
    assert!(!was_running, "an earlier `common_io::run` has not returned");
    // SAFETY: this call has set `IS_RUNNING`, and writes the static before it clears that.
    let kept = unsafe { addr_of_mut!(BETWEEN_RUNS).read() };
    let (window, output) = kept.unwrap_or_else(|| (Window::new(None, CAPACITY), Writer::new(true)));

    // The streams are local variables so that their places can stay in registers, which they could not
    // if a panic had to drop them.
    let mut input = ManuallyDrop::new(Reader::from_window(window));
    let mut output = ManuallyDrop::new(output);
    let result = {
        let _hook = output.flush_at_exit();
        let flushed = Flushed(&mut output);
        solve(&mut input, flushed.0)
    };

    let window = ManuallyDrop::into_inner(input).into_window();
    // SAFETY: `IS_RUNNING` is still set.
    unsafe { addr_of_mut!(BETWEEN_RUNS).write(Some((window, ManuallyDrop::into_inner(output)))) };
    IS_RUNNING.store(false, Ordering::Release);
    if let Err(error) = result {
        error.exit();
    }
}

/// Flushes when it goes out of scope, which it does in a panic too.
struct Flushed<'a>(&'a mut Writer);

impl Drop for Flushed<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.flush();
    }
}
