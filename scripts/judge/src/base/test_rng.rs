//! Seeded choices for property tests. The tool must install on its own, so it cannot use testkit.

use std::hash::{DefaultHasher, Hasher};

pub struct TestRng(DefaultHasher);

impl TestRng {
    pub fn new(seed: u64) -> TestRng {
        let mut hasher = DefaultHasher::new();
        hasher.write_u64(seed);
        TestRng(hasher)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.write_u8(0);
        self.0.finish() as usize % bound
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Picks up to `max` of `pieces`, with repeats.
    pub fn pieces<T: Copy>(&mut self, pieces: &[T], max: usize) -> Vec<T> {
        Vec::from_iter((0..self.below(max + 1)).map(|_| self.pick(pieces)))
    }
}
