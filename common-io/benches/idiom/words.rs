//! Prints the number of letters, and of words that start and end with the same one, with std alone.

use std::io::{read_to_string, stdin};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let (mut letters, mut matches) = (0, 0);
    for _ in 0..tokens.next().unwrap().parse::<usize>().unwrap() {
        let word = tokens.next().unwrap().as_bytes();
        letters += word.len();
        matches += usize::from(word.first() == word.last());
    }
    println!("{letters} {matches}");
}
