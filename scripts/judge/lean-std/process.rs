//! How a program ends.

pub use ::std::process::*;

use std::mem;

use crate::io::{stderr, stdout};
use crate::system::libc;

pub fn exit(status: i32) -> ! {
    stdout::finish();
    // SAFETY: `exit` may be called at any time by the only thread.
    unsafe { libc::__real_exit(status) }
}

/// A solution's `main`. `Main(main).run()` gives its exit status, whatever it returns, because an
/// inherent method is preferred to the one of [`AnyMain`] where both apply.
#[doc(hidden)]
pub struct Main<F>(pub F);

impl<F: FnOnce() -> Result<T, E>, T: Termination, E> Main<F> {
    /// std would print the error with `Debug`, which can take more code than all the rest.
    #[inline]
    pub fn run(self) -> i32 {
        match (self.0)() {
            Ok(value) => status_of(value),
            Err(error) => {
                // Dropping a boxed error would keep its vtable, and `Debug` with it.
                mem::forget(error);
                stderr::write(b"Error\n");
                1
            }
        }
    }
}

#[doc(hidden)]
pub trait AnyMain {
    fn run(self) -> i32;
}

impl<F: FnOnce() -> T, T: Termination> AnyMain for Main<F> {
    #[inline]
    fn run(self) -> i32 {
        status_of((self.0)())
    }
}

#[inline]
fn status_of(value: impl Termination) -> i32 {
    // SAFETY: an `ExitCode` has no accessor, but on Linux it is one byte, which `transmute` checks.
    i32::from(unsafe { mem::transmute::<ExitCode, u8>(value.report()) })
}
