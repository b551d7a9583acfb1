//! Seeded random choices.

use std::ops::RangeInclusive;

/// A small generator (SplitMix64) that gives the same choices for the same seed, on any machine.
///
/// ```
/// let mut rng = testkit::Rng::new(1);
/// assert!((1..=6).contains(&rng.range(1..=6)));
/// ```
pub struct Rng {
    state: u64,
}

impl Rng {
    /// Any seed is good, zero included.
    pub fn new(seed: u64) -> Rng {
        Rng { state: seed }
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.state;
        for (shift, factor) in [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb)] {
            bits = (bits ^ bits >> shift).wrapping_mul(factor);
        }
        bits ^ bits >> 31
    }

    /// A number in `range`. Panics if that is empty.
    pub fn range(&mut self, range: RangeInclusive<usize>) -> usize {
        assert!(!range.is_empty(), "nothing to choose from");
        let size = (range.end() - range.start()) as u128 + 1;
        range.start() + ((u128::from(self.bits()) * size) >> 64) as usize
    }

    /// One of `items`. Panics if there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.range(1..=items.len()) - 1]
    }

    /// Shuffles so that, of two or more items, none stays in its place (Sattolo's algorithm).
    pub fn derange<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last - 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_the_reference_sequence() {
        assert_eq!(Rng::new(0).bits(), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn a_range_is_covered_and_never_left() {
        let mut rng = Rng::new(1);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| rng.range(3..=7)).collect();
        assert!(seen.into_iter().eq(3..=7));
    }

    #[test]
    fn a_derangement_moves_everything_and_loses_nothing() {
        for length in 2..50 {
            let mut items: Vec<usize> = (0..length).collect();
            Rng::new(length as u64).derange(&mut items);
            assert!(items.iter().enumerate().all(|(place, &item)| place != item));
            items.sort_unstable();
            assert!(items.into_iter().eq(0..length));
        }
    }
}
