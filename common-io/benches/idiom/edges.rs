//! Prints the total weight of the edges that are not loops, with std alone.

use std::io::{read_to_string, stdin};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let mut total = 0;
    for _ in 0..tokens.next().unwrap().parse::<usize>().unwrap() {
        let from: usize = tokens.next().unwrap().parse().unwrap();
        let to: usize = tokens.next().unwrap().parse().unwrap();
        let weight: i64 = tokens.next().unwrap().parse().unwrap();
        if from != to {
            total += weight;
        }
    }
    println!("{total}");
}
