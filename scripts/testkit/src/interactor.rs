//! For a problem where the solution talks to the judge.
//!
//! ```no_run
//! use testkit::{interactor, Verdict};
//!
//! // The input is a secret number, to be found in seven guesses.
//! interactor::run(|case, solution| {
//!     let secret: i32 = case.input.read()?;
//!     for _ in 0..7 {
//!         let guess = solution.read_in(1..=100)?;
//!         interactor::say((secret - guess).signum());
//!         if guess == secret {
//!             return Ok(Verdict::Accept);
//!         }
//!     }
//!     Ok(Verdict::Reject("not found in seven guesses".into()))
//! });
//! ```

use std::fmt::Display;
use std::io::{self, Write};

use crate::{protocol, Case, Result, Text, Verdict};

/// Runs `talk` on the case and what the solution says as this process's whole work, and exits with its
/// verdict. Anything that the solution says after `talk` has returned is a reason to reject.
pub fn run(talk: impl FnOnce(&mut Case, &mut Text) -> Result<Verdict>) -> ! {
    protocol::run(|case, solution| {
        let verdict = talk(case, solution)?;
        close_stdout()?;
        Ok(verdict)
    })
}

/// Sends the solution a line, at once.
pub fn say(line: impl Display) {
    // If the solution has gone, the next read says so.
    let _ = writeln!(io::stdout(), "{line}").and_then(|()| io::stdout().flush());
}

/// Ends the solution's input, since it may be reading to the end while this process waits for it.
fn close_stdout() -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::ffi::c_int;
        use std::os::fd::AsRawFd;
        extern "C" {
            fn dup2(from: c_int, to: c_int) -> c_int;
        }
        let null = std::fs::File::create("/dev/null")?;
        // SAFETY: stdout stays an open file, and only leads elsewhere.
        unsafe { dup2(null.as_raw_fd(), io::stdout().as_raw_fd()) };
    }
    #[cfg(windows)]
    {
        use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
        const STD_OUTPUT_HANDLE: u32 = -11_i32 as u32;
        extern "system" {
            fn SetStdHandle(which: u32, handle: RawHandle) -> i32;
        }

        let pipe = io::stdout().as_raw_handle();
        // SAFETY: std asks for the handle at each write, and drops what is written while there is none.
        unsafe {
            SetStdHandle(STD_OUTPUT_HANDLE, std::ptr::null_mut());
            drop(OwnedHandle::from_raw_handle(pipe));
        }
    }
    Ok(())
}
