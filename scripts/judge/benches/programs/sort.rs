//! Prints the numbers of the input in order.

use std::io::{self, BufWriter, Write};

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut numbers: Vec<i32> = text.split_whitespace().flat_map(str::parse).collect();
    numbers.sort();
    let mut output = BufWriter::new(io::stdout().lock());
    for number in numbers {
        writeln!(output, "{number}").unwrap();
    }
}
