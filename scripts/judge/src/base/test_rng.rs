//! Seeded choices for property tests. The tool must install on its own, so it cannot use testkit.

use super::fingerprint;

/// Knuth's linear congruential generator, of which only the high bits are used.
pub struct TestRng(u64);

impl TestRng {
    pub fn new(seed: u64) -> TestRng {
        TestRng(fingerprint(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 32) as usize % bound
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Picks up to `max` of `pieces`, with repeats.
    pub fn pieces<T: Copy>(&mut self, pieces: &[T], max: usize) -> Vec<T> {
        (0..self.below(max + 1))
            .map(|_| self.pick(pieces))
            .collect()
    }
}
