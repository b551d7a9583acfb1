//! Prints the sum of all the numbers.

fn main() {
    common_io::run(|input, output| {
        let mut sum = 0;
        for _ in 0..input.read::<usize>()? {
            sum += i64::from(input.read::<i32>()?);
        }
        output.line(sum);
        Ok(())
    });
}
