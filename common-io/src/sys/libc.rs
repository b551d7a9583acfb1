//! The judges' x86-64 Linux, through the C library, for a C or C++ submission. std's streams, its float
//! parsing and its float formatting would each add more code than such a file may hold.

use std::convert::TryFrom;
use std::ffi::{c_char, c_int, c_void, CStr};
use std::mem::MaybeUninit;

use super::Callback;

const EINTR: c_int = 4;
const EPIPE: c_int = 32;
const S_IFMT: u64 = 0xf000;
const S_IFCHR: u64 = 0x2000;

extern "C" {
    fn __errno_location() -> *const c_int;
    fn __cxa_atexit(callback: Callback, argument: *mut (), library: usize) -> c_int;
    fn read(fd: c_int, buffer: *mut c_void, length: usize) -> isize;
    fn write(fd: c_int, buffer: *const c_void, length: usize) -> isize;
    fn fstat(fd: c_int, status: &mut MaybeUninit<[u64; 18]>) -> c_int;
    fn isatty(fd: c_int) -> c_int;
    fn strerror(code: c_int) -> *const c_char;
    fn _exit(status: c_int) -> !;
    fn strtod(text: *const c_char, end: *mut *mut c_char) -> f64;
    fn strtof(text: *const c_char, end: *mut *mut c_char) -> f32;
    fn snprintf(buffer: *mut c_char, size: usize, format: *const c_char, ...) -> c_int;
}

/// The cause of a failure is in `errno`.
pub struct Cause;

/// Has `process::exit` call a function. So does a return from `main`, when there is nothing left to do.
pub struct ExitHook;

impl ExitHook {
    /// # Safety
    ///
    /// It must be safe to call `callback` with `argument` when the process exits.
    #[inline]
    pub unsafe fn new(callback: Callback, argument: *mut ()) -> ExitHook {
        // SAFETY: the caller promises it.
        unsafe { __cxa_atexit(callback, argument, 0) };
        ExitHook
    }
}

pub fn try_read(buffer: &mut [u8]) -> Result<usize, Cause> {
    loop {
        // SAFETY: the pointer and length describe one writable slice.
        match usize::try_from(unsafe { read(0, buffer.as_mut_ptr().cast(), buffer.len()) }) {
            Ok(count) => return Ok(count),
            Err(_) if errno() == EINTR => {}
            Err(_) => return Err(Cause),
        }
    }
}

pub fn try_write(bytes: &[u8]) -> Result<(), Cause> {
    match write_all(1, bytes) {
        // SAFETY: `_exit` has no preconditions.
        Err(Cause) if errno() == EPIPE => unsafe { _exit(0) },
        written => written,
    }
}

pub fn describe(_: Cause) -> &'static [u8] {
    // SAFETY: `strerror` returns a C string for any code, and the one caller copies it at once.
    unsafe { CStr::from_ptr(strerror(errno())) }.to_bytes()
}

#[inline(always)]
pub fn exit_with_message(message: &[u8]) -> ! {
    // If stderr fails too, the status is all that is left to say it with.
    let _ = write_all(2, message);
    // SAFETY: `_exit` has no preconditions.
    unsafe { _exit(1) }
}

#[inline]
pub fn parse_f64(token: &[u8]) -> Option<f64> {
    parse_float(token, strtod)
}

#[inline]
pub fn parse_f32(token: &[u8]) -> Option<f32> {
    parse_float(token, strtof)
}

#[inline(always)]
fn parse_float<F>(
    token: &[u8],
    parse: unsafe extern "C" fn(*const c_char, *mut *mut c_char) -> F,
) -> Option<F> {
    // C reads all that Rust does, and also `0x1p3` and `nan(1)`.
    if token.iter().any(|byte| matches!(byte, b'x' | b'X' | b'(')) {
        return None;
    }
    let mut text = vec![0; token.len() + 1];
    text[..token.len()].copy_from_slice(token);
    let mut end = std::ptr::null_mut();
    // SAFETY: `text` ends with a zero.
    let value = unsafe { parse(text.as_ptr().cast(), &mut end) };
    let length = end as usize - text.as_ptr() as usize;
    (length > 0 && length == token.len()).then_some(value)
}

#[inline]
pub fn format_float(room: &mut [u8], magnitude: f64, decimals: usize) -> usize {
    let (start, format) = (room.as_mut_ptr().cast(), b"%.*f\0".as_ptr().cast());
    // SAFETY: the size is the room's, and the arguments are those that the format names.
    let length = unsafe { snprintf(start, room.len(), format, decimals as c_int, magnitude) };
    length as usize
}

/// A judge may forbid the system call behind `isatty`. So that call is made only for a character
/// device, as C's stdio does.
pub fn stdin_is_terminal() -> bool {
    let mut status = MaybeUninit::uninit();
    // SAFETY: on this system, `struct stat` is eighteen words, and the fourth starts with the mode.
    unsafe {
        fstat(0, &mut status) == 0 && status.assume_init()[3] & S_IFMT == S_IFCHR && isatty(0) == 1
    }
}

#[inline(never)]
fn write_all(fd: c_int, mut bytes: &[u8]) -> Result<(), Cause> {
    while !bytes.is_empty() {
        // SAFETY: the pointer and length describe one slice.
        match usize::try_from(unsafe { write(fd, bytes.as_ptr().cast(), bytes.len()) }) {
            Ok(count) => bytes = &bytes[count..],
            Err(_) if errno() == EINTR => {}
            Err(_) => return Err(Cause),
        }
    }
    Ok(())
}

/// On Rust 1.98, making an `io::Error` brings 2 KB of code that could describe it.
fn errno() -> c_int {
    // SAFETY: the C library always gives a valid pointer.
    unsafe { *__errno_location() }
}
