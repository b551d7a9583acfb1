//! Reads an interval from each line, and counts how many can be chosen so that none overlap.

use std::io::{stdin, BufRead};

fn main() {
    let mut intervals: Vec<(u32, u32)> = Vec::new();
    for line in stdin().lock().lines() {
        let line = line.unwrap();
        let mut numbers = line.split(' ').map(|word| word.parse::<u32>().unwrap());
        let (start, length) = (numbers.next().unwrap(), numbers.next().unwrap());
        intervals.push((start + length % 64, start));
    }
    intervals.sort_unstable();
    let (mut count, mut free_from) = (0, 0);
    for (end, start) in intervals {
        if start >= free_from {
            (count, free_from) = (count + 1, end);
        }
    }
    println!("{count}");
}
