//! Gives the answers for `judge stress`. It may be slow, but must be plainly right.

use common_io::{Reader, Result, Writer};

fn main() {
    common_io::run(solve);
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result {
    // An example to replace: reads a count and so many numbers, and prints their sum.
    let mut sum = 0;
    for _ in 0..input.read::<usize>()? {
        sum += input.read::<i128>()?;
    }
    output.line(sum);
    Ok(())
}
