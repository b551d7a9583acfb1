//! Prints the sum of all the numbers, which it reads into one vector.

fn main() {
    common_io::run(|input, output| {
        let count = input.read()?;
        let numbers: Vec<i32> = input.read_vec(count)?;
        output.line(numbers.into_iter().map(i64::from).sum::<i64>());
        Ok(())
    });
}
