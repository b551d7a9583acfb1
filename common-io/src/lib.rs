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
//! This crate is compiled into submissions that must fit 10,000 bytes of text. So its Unix paths
//! stay clear of `core::fmt` and `std::io::stdin`, and its cold paths are out of line and shared.
//! Its hot paths are inlined into the solution, so that their state stays in registers. When the bundler
//! builds for size, it sets `cfg(optsize)`, and they are shared too. For its smallest build it also sets
//! `cfg(minsize)`, and those for runs of digits and for long integers are left out.
//!
//! Other systems and processors get plain Rust on std, as does a build with the feature `portable`.

mod block;
mod buffer;
mod error;
mod input;
mod output;
mod sys;

use std::mem::ManuallyDrop;

use input::{Window, CAPACITY};

pub use error::{Error, Result};
pub use input::{Readable, Reader};
pub use output::{AlignLeft, AlignRight, Fixed, Join, Show, Writable, Writer, ZeroPad};

/// Runs `solve` on standard input and output, then flushes the output.
///
/// If `solve` fails, what it wrote still comes out. The error goes to standard error as one line,
/// and the process exits with status 1. What was written before a panic comes out too, except from a C
/// or C++ submission. `process::exit` loses what has not been flushed.
///
/// If standard input is a terminal, each of the first 65,535 writes is flushed, so that what is typed
/// is answered at once.
///
/// ```no_run
/// common_io::run(|input, output| {
///     output.line(input.read::<i64>()? * 2);
///     Ok(())
/// });
/// ```
#[inline]
pub fn run(solve: impl FnOnce(&mut Reader, &mut Writer) -> Result) {
    // The process is about to end, so code to free the buffers would only cost bytes.
    let mut input = ManuallyDrop::new(Reader::at_start(Window::new(None, CAPACITY)));
    let mut output = ManuallyDrop::new(Writer::new(true));
    let flushed = Flushed(&mut output);
    let result = solve(&mut input, flushed.0);
    drop(flushed);
    if let Err(error) = result {
        error.exit();
    }
}

/// Flushes when it goes out of scope, which it does in a panic too.
struct Flushed<'a>(&'a mut Writer);

impl Drop for Flushed<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.flush();
    }
}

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
