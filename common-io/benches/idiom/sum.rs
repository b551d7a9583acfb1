//! Prints the sum of all the numbers, with std alone.

use std::io::{read_to_string, stdin};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let mut sum = 0;
    for _ in 0..tokens.next().unwrap().parse::<usize>().unwrap() {
        sum += i64::from(tokens.next().unwrap().parse::<i32>().unwrap());
    }
    println!("{sum}");
}
