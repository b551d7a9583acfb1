//! The distances from the first node of a graph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

fn main() {
    common_io::run(|input, output| {
        let (nodes, edges): (usize, usize) = input.read()?;
        let mut graph = vec![Vec::new(); nodes + 1];
        for _ in 0..edges {
            let (from, to, length): (usize, usize, usize) = input.read()?;
            graph[from].push((to, length));
        }
        let mut distances = vec![usize::MAX; nodes + 1];
        let mut queue = BinaryHeap::from([Reverse((0, nodes.min(1)))]);
        while let Some(Reverse((distance, node))) = queue.pop() {
            if distances[node] == usize::MAX {
                distances[node] = distance;
                for &(next, length) in &graph[node] {
                    queue.push(Reverse((distance + length, next)));
                }
            }
        }
        distances[1..]
            .iter()
            .for_each(|distance| output.line(distance));
        Ok(())
    });
}
