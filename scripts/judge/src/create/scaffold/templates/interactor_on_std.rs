//! Talks to the solution through stdin and stdout. The first argument is the file of a case's input.

use std::process::ExitCode;
use std::{env, fs, io};

const ACCEPT: u8 = 42;
const REJECT: u8 = 43;

fn main() -> ExitCode {
    let input = fs::read_to_string(env::args_os().nth(1).unwrap()).unwrap();

    // An example to replace: tells the count, answers each `? i`, and expects `! sum`.
    let words = input.split_whitespace().skip(1);
    let numbers: Vec<i64> = words.map(|word| word.parse().unwrap()).collect();
    println!("{}", numbers.len());
    for line in io::stdin().lines().map_while(Result::ok) {
        let (mark, value) = line.trim().split_once(' ').unwrap_or_default();
        match (mark, value.parse::<i64>()) {
            ("?", Ok(i @ 1..)) if i as usize <= numbers.len() => {
                println!("{}", numbers[i as usize - 1])
            }
            ("!", Ok(sum)) if sum == numbers.iter().sum() => return ExitCode::from(ACCEPT),
            _ => break,
        }
    }
    eprintln!("no query, and not the sum");
    ExitCode::from(REJECT)
}
