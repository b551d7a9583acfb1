//! The standard streams. On Unix they go straight to the C library, because std's handles would
//! add more code than a whole submission may hold.

#[cfg(not(unix))]
pub use portable::{exit_with_message, read_stdin, write_stdout};
#[cfg(unix)]
pub use unix::{exit_with_message, read_stdin, write_stdout};

#[cfg(unix)]
mod unix {
    use std::ffi::{c_char, c_int, c_void, CStr};

    use crate::{Error, Result};

    const EINTR: c_int = 4;
    const EPIPE: c_int = 32;

    extern "C" {
        fn read(fd: c_int, buffer: *mut c_void, length: usize) -> isize;
        fn write(fd: c_int, buffer: *const c_void, length: usize) -> isize;
        fn strerror(code: c_int) -> *const c_char;
        fn exit(status: c_int) -> !;
    }

    pub fn read_stdin(buffer: &mut [u8]) -> Result<usize> {
        loop {
            // SAFETY: the pointer and length describe one writable slice.
            let count = unsafe { read(0, buffer.as_mut_ptr().cast(), buffer.len()) };
            if count >= 0 {
                return Ok(count as usize);
            }
            match errno() {
                EINTR => {}
                code => return Err(failure(b"cannot read input: ", code)),
            }
        }
    }

    pub fn write_stdout(bytes: &[u8]) {
        match write_all(1, bytes) {
            Ok(()) => {}
            // SAFETY: `exit` has no preconditions.
            Err(EPIPE) => unsafe { exit(0) },
            Err(code) => failure(b"cannot write output: ", code).exit(),
        }
    }

    pub fn exit_with_message(message: &[u8]) -> ! {
        // If stderr fails too, the status is all that is left to say it with.
        let _ = write_all(2, message);
        // SAFETY: `exit` has no preconditions.
        unsafe { exit(1) }
    }

    #[inline(never)]
    fn write_all(fd: c_int, mut bytes: &[u8]) -> Result<(), c_int> {
        while !bytes.is_empty() {
            // SAFETY: the pointer and length describe one slice.
            let count = unsafe { write(fd, bytes.as_ptr().cast(), bytes.len()) };
            match bytes.get(count as usize..) {
                Some(rest) => bytes = rest,
                None if errno() == EINTR => {}
                None => return Err(errno()),
            }
        }
        Ok(())
    }

    #[inline]
    fn errno() -> c_int {
        std::io::Error::last_os_error().raw_os_error().unwrap_or(0)
    }

    #[cold]
    #[inline(never)]
    fn failure(action: &[u8], code: c_int) -> Error {
        // SAFETY: `strerror` returns a C string for any code, and it is copied at once.
        let reason = unsafe { CStr::from_ptr(strerror(code)) };
        Error::empty().and(action).and(reason.to_bytes())
    }
}

// Compiled everywhere, so that it cannot rot unseen.
#[cfg_attr(unix, allow(dead_code))]
mod portable {
    use std::io::{self, ErrorKind, Write};
    use std::process::exit;

    use crate::{Error, Result};

    pub fn read_stdin(buffer: &mut [u8]) -> Result<usize> {
        super::read_from(&mut io::stdin(), buffer)
    }

    pub fn write_stdout(bytes: &[u8]) {
        let mut stdout = io::stdout();
        match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => exit(0),
            Err(error) => Error::new(("cannot write output: ", error.to_string())).exit(),
        }
    }

    pub fn exit_with_message(message: &[u8]) -> ! {
        let _ = io::stderr().write_all(message);
        exit(1)
    }
}

/// One read from any source, retried while it is interrupted.
pub fn read_from(source: &mut impl std::io::Read, buffer: &mut [u8]) -> crate::Result<usize> {
    loop {
        match source.read(buffer) {
            Ok(count) => return Ok(count),
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
            Err(error) => {
                return Err(crate::Error::new((
                    "cannot read input: ",
                    error.to_string(),
                )))
            }
        }
    }
}
