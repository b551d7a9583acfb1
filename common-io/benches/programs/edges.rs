//! Prints the total weight of the edges that are not loops.

fn main() {
    common_io::run(|input, output| {
        let mut total = 0;
        for _ in 0..input.read::<usize>()? {
            let (from, to, weight): (usize, usize, i64) = input.read()?;
            if from != to {
                total += weight;
            }
        }
        output.line(total);
        Ok(())
    });
}
