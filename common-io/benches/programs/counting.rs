//! Prints numbers up to 10,000 in order, by a counting sort.

fn main() {
    common_io::run(|input, output| {
        let mut counts = vec![0_u32; 10_001];
        for _ in 0..input.read::<usize>()? {
            counts[input.read::<usize>()?] += 1;
        }
        for (number, &count) in counts.iter().enumerate() {
            for _ in 0..count {
                output.line(number);
            }
        }
        Ok(())
    });
}
