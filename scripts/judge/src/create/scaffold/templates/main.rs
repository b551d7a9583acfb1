use common_io::{Reader, Result, Writer};

fn main() {
    common_io::run(solve);
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result {
    // An example to replace: reads a count and so many numbers, and prints their sum.
    let n: usize = input.read()?;
    let numbers: Vec<i64> = input.read_vec(n)?;
    output.line(numbers.iter().sum::<i64>());
    Ok(())
}
