//! Prints the sum of each pair.

fn main() {
    common_io::run(|input, output| {
        for _ in 0..input.read::<usize>()? {
            let (a, b): (u64, u64) = input.read()?;
            output.line(a + b);
        }
        Ok(())
    });
}
