//! Fast, validating input and output for online-judge solutions.
//!
//! ```no_run
//! use common_io::{Reader, Result, Writer};
//!
//! fn main() {
//!     common_io::run(solve);
//! }
//!
//! fn solve(input: &mut Reader, output: &mut Writer) -> Result {
//!     while let Some(a) = input.try_read::<i64>()? {
//!         let b: i64 = input.read()?;
//!         output.line(("sum: ", a + b));
//!     }
//!     Ok(())
//! }
//! ```
//!
//! This crate is compiled into C submissions that must fit 10,240 bytes of text. For those the bundler
//! sets `cfg(embedded)`, and the C library replaces std's streams and floats. The cold paths are out of
//! line and shared. The hot paths are inlined into the solution, so that their state stays in registers.
//! When the bundler builds for size, it sets `cfg(optsize)`, and they are shared too. For its smallest
//! build it also sets `cfg(minsize)`, and those for runs of digits and for long integers are left out.
//!
//! All pointers into the buffers are private to the module `raw`. The only other unsafe code is that for
//! SSE2 in `block`, and the calls of the system in `sys`.
//!
//! The crate compiles on Rust 1.70 and later, and means the same in every edition from 2018 on.
//! Processors other than x86-64 get plain arithmetic, as does a build with the feature `portable`.

#![deny(unsafe_code)]

#[allow(unsafe_code)]
mod block;
mod error;
mod input;
mod output;
#[allow(unsafe_code)]
mod raw;
mod streams;
#[allow(unsafe_code)]
mod sys;

pub use error::{Error, Result};
pub use input::{Readable, Reader};
pub use output::{AlignLeft, AlignRight, Fixed, Join, Show, Writable, Writer, ZeroPad};
pub use streams::run;

/// Tells the compiler that the branch it is in is rarely taken. The attribute of a slow function does
/// not do that where the call may unwind, or comes only after an `Option` has been passed up.
///
/// With this knowledge, the compiler keeps constants in registers and loads them again after each slow
/// call. A build for size cannot afford that.
#[cfg_attr(not(optsize), cold)]
#[inline]
fn cold_path() {}

/// The powers of ten that fit an `i64`. Each is also exact as an `f64`.
const POWERS_OF_TEN: [u64; 19] = {
    let (mut powers, mut exponent) = ([1; 19], 1);
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};
