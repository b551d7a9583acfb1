//! Prints the number of walls in a grid, with std alone.

use std::io::{read_to_string, stdin};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut walls = 0;
    for row in text.split_ascii_whitespace().skip(2) {
        walls += row.chars().filter(|&cell| cell == '#').count();
    }
    println!("{walls}");
}
