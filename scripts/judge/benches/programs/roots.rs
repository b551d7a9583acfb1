//! Prints the square root of each number of the input, with six decimals.

use std::fmt::Write;

fn main() {
    let (text, mut output) = (std::io::read_to_string(std::io::stdin()), String::new());
    for word in text.unwrap().split_whitespace() {
        writeln!(output, "{:.6}", word.parse::<f64>().unwrap().sqrt()).unwrap();
    }
    print!("{output}");
}
