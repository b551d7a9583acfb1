//! Decides whether the output on stdin is right. The arguments are the files of the input and the answer.

use std::process::ExitCode;
use std::{env, fs, io};

const ACCEPT: u8 = 42;
const REJECT: u8 = 43;

fn main() -> ExitCode {
    let input = fs::read_to_string(env::args_os().nth(1).unwrap()).unwrap();
    let output = io::read_to_string(io::stdin()).unwrap_or_default();

    // An example to replace: the output must be the sum of the input's numbers.
    let numbers = input.split_whitespace().skip(1);
    let sum: i128 = numbers.map(|word| word.parse::<i128>().unwrap()).sum();
    if output.trim().parse() == Ok(sum) {
        return ExitCode::from(ACCEPT);
    }
    eprintln!("the sum is {sum}");
    ExitCode::from(REJECT)
}
