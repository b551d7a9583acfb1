//! Compiled into every C or C++ submission, and not into the tool: what std expects of the system,
//! for a program of one thread on an old C library. It must compile in every edition.

use std::os::raw::{c_int, c_uint, c_void};

extern "C" {
    fn __cxa_atexit(function: *mut c_void, argument: *mut c_void, library: *mut c_void) -> c_int;
}

/// What is left of a panic.
#[cold]
#[inline(never)]
fn crash() -> ! {
    // SAFETY: the instruction is undefined on purpose, and raises SIGILL.
    unsafe { ::std::arch::asm!("ud2", options(noreturn, nomem, nostack)) }
}

/// Thread-local variables are laid out as plain data, and their code passes in where that is.
#[no_mangle]
extern "C" fn __tls_get_addr(variables: *mut c_void) -> *mut c_void {
    variables
}

/// The only thread ends when the process does.
#[no_mangle]
unsafe extern "C" fn __cxa_thread_atexit_impl(
    destructor: *mut c_void,
    value: *mut c_void,
    _library: *mut c_void,
) -> c_int {
    // SAFETY: the two functions ask the same of their caller.
    unsafe { __cxa_atexit(destructor, value, ::std::ptr::null_mut()) }
}

// std uses a key only for its destructor, which never runs on the main thread.

#[no_mangle]
extern "C" fn pthread_key_create(key: &mut c_uint, _destructor: *mut c_void) -> c_int {
    *key = 1;
    0
}

#[no_mangle]
extern "C" fn pthread_key_delete(_key: c_uint) -> c_int {
    0
}

#[no_mangle]
extern "C" fn pthread_setspecific(_key: c_uint, _value: *mut c_void) -> c_int {
    0
}

/// The source of a `HashMap`'s keys. They are fixed, so the judge's run is the one that was tested.
#[no_mangle]
unsafe extern "C" fn getrandom(buffer: *mut u8, length: usize, _flags: c_uint) -> isize {
    // SAFETY: the caller passes `length` bytes to be filled.
    unsafe { buffer.write_bytes(0, length) };
    length as isize
}

/// Rust links a cube root of its own, which is correctly rounded. glibc's gives 14.99... for 3375.
#[no_mangle]
extern "C" fn cbrt(x: f64) -> f64 {
    if x == 0.0 || !x.is_finite() {
        return x;
    }
    // The error of a tiny number's cube would be too small to hold.
    let scale = if x.abs() < 1e-200 {
        2_f64.powi(100)
    } else {
        1.0
    };
    let cube = x.abs() * scale.powi(3);
    let mut root = cube.powf(1.0 / 3.0);
    // Newton's method, with a residual that `mul_add` keeps exact.
    for _ in 0..2 {
        let square = root * root;
        let residual = square.mul_add(root, -cube) + root.mul_add(root, -square) * root;
        root -= residual / (3.0 * square);
    }
    (root / scale).copysign(x)
}

#[no_mangle]
extern "C" fn cbrtf(x: f32) -> f32 {
    cbrt(f64::from(x)) as f32
}
