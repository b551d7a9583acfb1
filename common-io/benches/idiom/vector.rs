//! Prints the sum of all the numbers, which it collects into one vector, with std alone.

use std::io::{read_to_string, stdin};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let count: usize = tokens.next().unwrap().parse().unwrap();
    let numbers: Vec<i32> = (0..count)
        .map(|_| tokens.next().unwrap().parse().unwrap())
        .collect();
    println!("{}", numbers.into_iter().map(i64::from).sum::<i64>());
}
