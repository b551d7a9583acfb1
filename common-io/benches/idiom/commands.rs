//! Answers `push X`, `pop` and `size` on a stack, with std alone.

use std::io::{read_to_string, stdin, stdout, BufWriter, Write};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let mut output = BufWriter::new(stdout().lock());
    let mut stack: Vec<i32> = Vec::new();
    for _ in 0..tokens.next().unwrap().parse::<usize>().unwrap() {
        match tokens.next().unwrap() {
            "push" => stack.push(tokens.next().unwrap().parse().unwrap()),
            "pop" => writeln!(output, "{}", stack.pop().unwrap_or(-1)).unwrap(),
            _ => writeln!(output, "{}", stack.len()).unwrap(),
        }
    }
}
