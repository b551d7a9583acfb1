//! Counts numbers, and prints how often the first comes and the sum of those that come twice.

use std::collections::BTreeMap;

use common_io::{Reader, Result, Writer};

fn main() {
    common_io::run(solve);
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result {
    let count: usize = input.read()?;
    let numbers: Vec<i64> = input.read_vec(count)?;
    let mut counts = BTreeMap::new();
    for &number in &numbers {
        let seen = counts.get(&number).copied().unwrap_or(0);
        counts.insert(number, seen + 1);
    }
    assert_eq!(counts.values().sum::<usize>(), count);
    output.line(counts.get(&numbers[0]).unwrap());
    output.line(
        counts
            .iter()
            .filter(|(_, &seen)| seen == 2)
            .map(|(number, _)| number)
            .sum::<i64>(),
    );
    Ok(())
}
