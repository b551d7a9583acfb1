//! Keeps the reader and the writer from one call of [`run`](crate::run) to the next.

use std::mem::ManuallyDrop;
use std::ptr::addr_of_mut;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Reader, Writer};

/// Whoever sets this flag may use `KEPT`, until they clear it. A `Mutex` would bring system calls
/// into a C file.
static IS_LOCKED: AtomicBool = AtomicBool::new(false);
static mut KEPT: Option<(Reader, Writer)> = None;

/// The right to use the standard streams. If it is dropped, as in a panic, nobody gets it again.
pub struct StreamsLock(());

impl StreamsLock {
    /// Returns the lock, and the streams that the last holder has left.
    #[inline]
    pub fn acquire() -> (StreamsLock, Option<(Reader, Writer)>) {
        assert!(
            !IS_LOCKED.swap(true, Ordering::Acquire),
            "an earlier `common_io::run` has not returned"
        );
        // SAFETY: this call has set the flag, and `release` overwrites the static before it clears that.
        (StreamsLock(()), unsafe { addr_of_mut!(KEPT).read() })
    }

    #[inline]
    pub fn release(self, input: Reader, output: Writer) {
        // The solution may have put another source in its reader, which need not be safe on other threads.
        let is_stdin = input.is_stdin();
        let streams = ManuallyDrop::new((input, output));
        // SAFETY: the flag is still set.
        unsafe { addr_of_mut!(KEPT).write(is_stdin.then(|| ManuallyDrop::into_inner(streams))) };
        IS_LOCKED.store(false, Ordering::Release);
    }
}
