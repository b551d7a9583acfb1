//! Sorts numbers, and prints them with the gap between the ends.

use common_io::{Join, Reader, Result, Writer};

fn main() {
    common_io::run(solve);
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result {
    let count: usize = input.read()?;
    let mut numbers: Vec<i64> = input.read_vec(count)?;
    numbers.sort_unstable();
    assert_eq!(numbers.len(), count);
    output.line(Join(&numbers, ' '));
    output.line(numbers.last().unwrap() - numbers[0]);
    Ok(())
}
