//! Prints numbers up to 10,000 in order, by a counting sort, with std alone.

use std::io::{read_to_string, stdin, stdout, BufWriter, Write};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let mut read = || tokens.next().unwrap().parse::<usize>().unwrap();
    let mut output = BufWriter::new(stdout().lock());
    let mut counts = vec![0_u32; 10_001];
    for _ in 0..read() {
        counts[read()] += 1;
    }
    for (number, &count) in counts.iter().enumerate() {
        for _ in 0..count {
            writeln!(output, "{number}").unwrap();
        }
    }
}
