//! Prints each number up to the first of the input, with a `println!` of its own.

fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    for number in 1..=line.trim().parse::<u32>().unwrap() {
        println!("{number}");
    }
}
