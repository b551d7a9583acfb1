//! Prints the total distance between the numbers of each pair `a,b`.

fn main() {
    common_io::run(|input, output| {
        let mut total = 0;
        for _ in 0..input.read::<usize>()? {
            let (a, b): (u64, u64) = input.scan("{},{}")?;
            total += a.abs_diff(b);
        }
        output.line(total);
        Ok(())
    });
}
