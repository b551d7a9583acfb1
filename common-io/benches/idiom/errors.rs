//! Prints the sum of the tokens that are numbers, with std alone.

use std::io::{read_to_string, stdin};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let mut sum = 0;
    for _ in 0..tokens.next().unwrap().parse::<usize>().unwrap() {
        sum += tokens.next().unwrap().parse::<i64>().unwrap_or(0);
    }
    println!("{sum}");
}
