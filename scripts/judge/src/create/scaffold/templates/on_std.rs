use std::io;

fn main() {
    // An example to replace: reads a count and so many numbers, and prints their sum.
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers = input.split_whitespace().skip(1);
    let sum: i128 = numbers.map(|word| word.parse::<i128>().unwrap()).sum();
    println!("{sum}");
}
