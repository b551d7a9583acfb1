//! Counts the different bytes of the input.

use std::collections::HashSet;
use std::io::{stdin, Read};

fn main() {
    let bytes: HashSet<u8> = stdin().lock().bytes().map(Result::unwrap).collect();
    println!("{}", bytes.len());
}
