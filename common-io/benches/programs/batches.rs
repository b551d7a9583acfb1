//! Prints the sum of all the numbers, which it reads in batches to keep its memory small.

fn main() {
    common_io::run(|input, output| {
        let (mut left, mut sum): (usize, i64) = (input.read()?, 0);
        while left > 0 {
            let batch: Vec<i32> = input.read_vec(left.min(4096))?;
            left -= batch.len();
            sum += batch.into_iter().map(i64::from).sum::<i64>();
        }
        output.line(sum);
        Ok(())
    });
}
