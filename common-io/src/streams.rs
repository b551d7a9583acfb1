//! The process's one reader on standard input, and its one writer on standard output.

use std::mem::ManuallyDrop;

use crate::raw::StreamsLock;
use crate::{Reader, Result, Writer};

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
    let (lock, kept) = StreamsLock::acquire();
    let (input, output) = kept.unwrap_or_else(|| (Reader::stdin(), Writer::stdout()));

    // The streams are local variables so that their places can stay in registers, which they could not
    // if a panic had to drop them.
    let mut input = ManuallyDrop::new(input);
    let mut output = ManuallyDrop::new(output);
    let result = {
        let _hook = output.exit_hook();
        let flushed = Flushed(&mut output);
        solve(&mut input, flushed.0)
    };

    lock.release(
        ManuallyDrop::into_inner(input),
        ManuallyDrop::into_inner(output),
    );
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
