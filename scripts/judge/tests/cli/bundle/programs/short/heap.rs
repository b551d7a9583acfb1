//! The least cost of adding numbers up, two at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use common_io::{Reader, Result, Writer};

fn main() {
    common_io::run(solve);
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result {
    let mut heap = BinaryHeap::new();
    for _ in 0..input.read::<usize>()? {
        heap.push(Reverse(input.read::<i64>()?));
    }
    let mut cost = 0;
    while heap.len() > 1 {
        let sum = heap.pop().unwrap().0 + heap.pop().unwrap().0;
        cost += sum;
        heap.push(Reverse(sum));
    }
    assert_eq!(heap.len(), 1, "{heap:?}");
    output.line(u64::try_from(cost).unwrap());
    Ok(())
}
