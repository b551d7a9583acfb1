//! Prints the number of letters, and of words that sort after the one before, with std alone. Each word is
//! a `String`.

use std::io::{read_to_string, stdin};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let (mut letters, mut rises, mut previous) = (0, 0, String::new());
    for _ in 0..tokens.next().unwrap().parse::<usize>().unwrap() {
        let word: String = tokens.next().unwrap().parse().unwrap();
        letters += word.len();
        rises += usize::from(word > previous);
        previous = word;
    }
    println!("{letters} {rises}");
}
