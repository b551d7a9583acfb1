//! A few games, with codes of any length that the statement allows.

use testkit::generator::{self, row};
use testkit::Rng;

fn main() {
    generator::run(|rng| {
        for _ in 0..rng.size(1..=5) {
            game(rng);
        }
        println!("0");
    });
}

fn game(rng: &mut Rng) {
    let length = rng.size(1..=1000);
    // With few different digits, repeats and leading zeros are common.
    let highest = rng.range(1..=9);
    println!("{length}");
    row((0..length).map(|_| rng.range(0..=highest)));
    for _ in 0..rng.size(0..=10) {
        let guess: Vec<_> = (0..length).map(|_| rng.range(0..=highest)).collect();
        if guess.iter().any(|&digit| digit != 0) {
            row(guess);
        }
    }
    row(vec![0; length]);
}
