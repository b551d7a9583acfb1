//! Reads a weighted edge from each line, and sums the distances from the first edge's start.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{stdin, Read};

const VERTICES: usize = 100_000;

fn main() {
    let mut text = String::new();
    stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<usize> = text.split_ascii_whitespace().flat_map(str::parse).collect();
    let mut edges: Vec<Vec<(usize, usize)>> = vec![Vec::new(); VERTICES];
    for edge in numbers.chunks(3) {
        edges[edge[0] % VERTICES].push((edge[1] % VERTICES, edge[2]));
    }
    let mut distances: Vec<Option<usize>> = vec![None; VERTICES];
    let mut queue = BinaryHeap::from([Reverse((0, numbers[0] % VERTICES))]);
    while let Some(Reverse((distance, vertex))) = queue.pop() {
        if distances[vertex].is_none() {
            distances[vertex] = Some(distance);
            for &(next, weight) in &edges[vertex] {
                queue.push(Reverse((distance + weight, next)));
            }
        }
    }
    println!("{}", distances.iter().flatten().sum::<usize>());
}
