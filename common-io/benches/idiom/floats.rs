//! Prints each float with six decimals, with std alone.

use std::io::{read_to_string, stdin, stdout, BufWriter, Write};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let mut output = BufWriter::new(stdout().lock());
    for _ in 0..tokens.next().unwrap().parse::<usize>().unwrap() {
        let value: f64 = tokens.next().unwrap().parse().unwrap();
        writeln!(output, "{value:.6}").unwrap();
    }
}
