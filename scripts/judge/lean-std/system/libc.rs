//! The parts of the C library that this crate calls.

use std::ffi::{c_int, c_long, c_void};

pub const STDIN: c_int = 0;
pub const STDOUT: c_int = 1;
pub const STDERR: c_int = 2;

pub const EPERM: c_int = 1;
pub const EINTR: c_int = 4;
pub const EBADF: c_int = 9;
pub const EAGAIN: c_int = 11;
pub const EISDIR: c_int = 21;
pub const EINVAL: c_int = 22;
pub const EFBIG: c_int = 27;
pub const ENOSPC: c_int = 28;
pub const EPIPE: c_int = 32;
pub const ECONNRESET: c_int = 104;
pub const EDQUOT: c_int = 122;

pub const PROT_NONE: c_int = 0;
pub const PROT_READ_WRITE: c_int = 3;
pub const MAP_PRIVATE_ANONYMOUS: c_int = 0x22;
pub const MAP_FIXED: c_int = 0x10;
pub const MAP_NORESERVE: c_int = 0x4000;
pub const MAP_FAILED: *mut u8 = usize::MAX as *mut u8;

extern "C" {
    pub fn __cxa_atexit(function: *mut c_void, argument: *mut c_void, owner: *mut u8) -> c_int;
    pub fn __cxa_finalize(owner: *mut u8);
    pub fn __errno_location() -> *mut c_int;
    pub fn free(memory: *mut c_void);
    pub fn memchr(bytes: *const u8, byte: c_int, length: usize) -> *const u8;
    pub fn memrchr(bytes: *const u8, byte: c_int, length: usize) -> *const u8;
    pub fn mmap(
        address: *mut u8,
        length: usize,
        protection: c_int,
        flags: c_int,
        file: c_int,
        offset: c_long,
    ) -> *mut u8;
    pub fn munmap(address: *mut u8, length: usize) -> c_int;
    pub fn read(file: c_int, bytes: *mut u8, length: usize) -> isize;
    pub fn strndup(text: *const u8, length: usize) -> *mut u8;
    pub fn strtod(text: *const u8, end: &mut *const u8) -> f64;
    pub fn strtof(text: *const u8, end: &mut *const u8) -> f32;

    // The tool's linker binds `__real_NAME` to `NAME` itself, past any wrapper.
    pub fn __real_exit(status: c_int) -> !;
    pub fn __real_write(file: c_int, bytes: *const u8, length: usize) -> isize;
}

#[inline]
pub fn errno() -> c_int {
    // SAFETY: the C library always gives a valid pointer.
    unsafe { *__errno_location() }
}
