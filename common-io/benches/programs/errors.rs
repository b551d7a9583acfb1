//! Prints the sum of the tokens that are numbers. Each other token is an error that it handles.

fn main() {
    common_io::run(|input, output| {
        let mut sum = 0;
        for _ in 0..input.read::<usize>()? {
            sum += input.read::<i64>().unwrap_or(0);
        }
        output.line(sum);
        Ok(())
    });
}
