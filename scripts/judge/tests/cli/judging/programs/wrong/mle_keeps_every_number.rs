//! Stores the numbers before it adds them.

fn main() {
    common_io::run(|input, output| {
        let mut numbers: Vec<u64> = Vec::new();
        for number in 1..=input.read()? {
            numbers.push(number);
        }
        output.line(numbers.iter().sum::<u64>());
        Ok(())
    });
}
