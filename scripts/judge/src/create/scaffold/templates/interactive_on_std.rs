use std::io;

fn main() {
    let mut lines = io::stdin().lines();
    let mut read = || {
        lines
            .next()
            .unwrap()
            .unwrap()
            .trim()
            .parse::<i64>()
            .unwrap()
    };

    // An example to replace: asks for each of the judge's numbers, and tells their sum.
    let mut sum = 0;
    for i in 1..=read() {
        // `println!` flushes by itself.
        println!("? {i}");
        sum += read();
    }
    println!("! {sum}");
}
