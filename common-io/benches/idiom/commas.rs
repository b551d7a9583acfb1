//! Prints the total distance between the numbers of each pair `a,b`, with std alone.

use std::io::{read_to_string, stdin};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let mut total = 0;
    for _ in 0..tokens.next().unwrap().parse::<usize>().unwrap() {
        let (a, b) = tokens.next().unwrap().split_once(',').unwrap();
        total += u64::abs_diff(a.parse().unwrap(), b.parse().unwrap());
    }
    println!("{total}");
}
