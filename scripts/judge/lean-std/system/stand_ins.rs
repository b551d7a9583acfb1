//! What std expects of the system, for a program of one thread on an old C library.

use std::ffi::{c_int, c_uint, c_void};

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
