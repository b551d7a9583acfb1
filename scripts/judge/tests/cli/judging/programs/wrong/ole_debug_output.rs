//! Still prints each step on a large input.

fn main() {
    common_io::run(|input, output| {
        let (n, mut sum) = (input.read::<u64>()?, 0);
        for number in 1..=n {
            sum += number;
            if n > 100 {
                output.line(("so far: ", sum));
            }
        }
        output.line(sum);
        Ok(())
    });
}
