//! For `cargo judge stress`: a program that prints one valid input.
//!
//! ```no_run
//! use testkit::generator::{self, row};
//!
//! // A count, and so many numbers.
//! generator::run(|rng| {
//!     let n = rng.size(1..=1000);
//!     println!("{n}");
//!     row((0..n).map(|_| rng.range(-100..=100)));
//! });
//! ```
//!
//! A failing input is shrunk by running the generator again on simpler choices, so the input must depend
//! on nothing but those: not on the time, and not on the order of a `HashMap`.

use std::fmt::Display;
use std::path::Path;
use std::{env, io, process};

use crate::tape::Tape;
use crate::{protocol, Result, Rng};

/// Runs `generate` as this process's whole work. Its arguments are `SEED [RECORD]`. Given the second,
/// it replays the choices on stdin, and writes those that it has made to that file.
pub fn run(generate: impl FnOnce(&mut Rng)) {
    #[cfg(unix)]
    end_when_the_reader_leaves();
    if let Err(error) = try_run(generate) {
        eprintln!("{error}");
        process::exit(1);
    }
}

/// Prints a line of `items`, with spaces between them.
pub fn row(items: impl IntoIterator<Item = impl Display>) {
    let words: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    println!("{}", words.join(" "));
}

fn try_run(generate: impl FnOnce(&mut Rng)) -> Result {
    let mut arguments = env::args_os().skip(1);
    let seed = arguments
        .next()
        .and_then(|word| word.to_str()?.parse().ok());
    let mut rng = Rng::new(seed.ok_or("usage: GENERATOR SEED, where the seed is a whole number")?);
    let record_file = arguments.next();
    if record_file.is_some() {
        rng.tape = Some(Tape::new(&io::read_to_string(io::stdin())?)?);
    }
    generate(&mut rng);
    match record_file.zip(rng.tape) {
        Some((file, tape)) => protocol::write(Path::new(&file), &tape.record),
        None => Ok(()),
    }
}

/// Lets a closed pipe end the process, as it does in C. Otherwise `println!` would panic in
/// `GENERATOR 7 | head`.
#[cfg(unix)]
fn end_when_the_reader_leaves() {
    const SIGPIPE: i32 = 13;
    const DEFAULT_ACTION: usize = 0;
    extern "C" {
        fn signal(number: i32, handler: usize) -> usize;
    }
    // SAFETY: the default action runs no code of this process.
    unsafe { signal(SIGPIPE, DEFAULT_ACTION) };
}
