//! Thread-local variables, which the tool's linker lays out as one block of plain data.
//!
//! Their code passes that block to `__tls_get_addr`, and uses the one that it gets back. With a single
//! thread that is the same block. In a program that spawns a thread, each thread gets a copy.

use std::ffi::{c_int, c_void};
use std::{mem, ptr};

use super::{crash, libc, Mapping};

/// The running thread's copy, once it has needed one.
static mut COPY: *mut u8 = ptr::null_mut();

extern "C" {
    /// The tool's linker puts this at the end of the block.
    static __thread_locals_end: u8;
}

/// The running thread's copy of `block`.
///
/// # Safety
///
/// `block` must be what was passed to `__tls_get_addr`.
pub unsafe fn copy_for_thread(block: *const u8) -> *mut u8 {
    // SAFETY: only one thread ever runs, and the copy has room for the whole block.
    unsafe {
        if COPY.is_null() {
            let size = (&raw const __thread_locals_end).addr() - block.addr();
            let copy = Mapping::new(size.max(1)).unwrap_or_else(|| crash());
            COPY = copy.start();
            COPY.copy_from_nonoverlapping(block, size);
            // The address stands for its thread in the list of destructors, so it must not be reused.
            mem::forget(copy);
        }
        COPY
    }
}

/// Runs `work` with thread-local variables of its own, and then runs their destructors.
#[inline]
pub fn with_new_set(work: impl FnOnce()) {
    // SAFETY: only one thread ever runs, and no reference to `COPY` is ever made.
    unsafe {
        let outer = ptr::replace(&raw mut COPY, ptr::null_mut());
        work();
        if !COPY.is_null() {
            libc::__cxa_finalize(COPY);
        }
        COPY = outer;
    }
}

/// std registers each destructor with this. The C library runs it at exit, or in [`with_new_set`].
#[no_mangle]
unsafe extern "C" fn __cxa_thread_atexit_impl(
    destructor: *mut c_void,
    value: *mut c_void,
    _library: *mut c_void,
) -> c_int {
    // SAFETY: the two functions ask the same of their caller.
    unsafe { libc::__cxa_atexit(destructor, value, COPY) }
}
