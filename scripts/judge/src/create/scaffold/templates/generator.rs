//! Prints one valid input for `judge stress`. Every choice must come from `rng`.

use testkit::generator::{self, row};

fn main() {
    generator::run(|rng| {
        // An example to replace: a count, and so many numbers.
        let n = rng.size(1..=100);
        println!("{n}");
        row((0..n).map(|_| rng.range(-1_000_000_000..=1_000_000_000_i64)));
    });
}
