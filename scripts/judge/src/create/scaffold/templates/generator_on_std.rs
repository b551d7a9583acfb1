//! Prints one valid input for `judge stress`. Every choice must follow from the seed.

use std::hash::{DefaultHasher, Hasher};

fn main() {
    let mut state = DefaultHasher::new();
    state.write(std::env::args().nth(1).expect("a seed").as_bytes());
    let mut range = |low: i64, high: i64| {
        state.write_u8(0);
        low + (state.finish() % (high - low + 1) as u64) as i64
    };

    // An example to replace: a count, and so many numbers. Keep it small, since it is not shrunk.
    let n = range(1, 5);
    let numbers: Vec<String> = (0..n).map(|_| range(-9, 9).to_string()).collect();
    println!("{n}\n{}", numbers.join(" "));
}
