//! Seeded random choices.

use std::ops::{Bound, RangeBounds};
use std::panic::Location;

use crate::tape::Tape;
use crate::Discrete;

/// Gives the same choices for the same seed, on any machine.
///
/// In a [generator](crate::generator), shrinking moves each choice towards its simplest value: zero or
/// the bound nearest to it, the first item, `false`, the order that there was.
///
/// ```
/// let mut rng = testkit::Rng::new(1);
/// assert!((1..=6).contains(&rng.range(1..=6)));
/// assert!(rng.range('a'..='z').is_ascii_lowercase());
/// ```
pub struct Rng {
    stream: Stream,
    pub(crate) tape: Option<Tape>,
}

impl Rng {
    /// Any seed is good, zero included.
    pub fn new(seed: u64) -> Rng {
        Rng {
            stream: Stream(seed),
            tape: None,
        }
    }

    /// An integer or a character in `range`, each as likely as the next. Panics if that is empty.
    #[track_caller]
    pub fn range<T: Discrete>(&mut self, range: impl RangeBounds<T>) -> T {
        self.choose(range, Stream::up_to)
    }

    /// A length or a count in `range`: every order of magnitude is about as likely as the next, and
    /// one in sixteen is the greatest. So most inputs are small and quick, and some are as large as
    /// can be.
    #[track_caller]
    pub fn size<T: Discrete>(&mut self, range: impl RangeBounds<T>) -> T {
        self.choose(range, |stream, max| {
            if stream.up_to(15) == 0 {
                return max;
            }
            let width = stream.up_to((u64::BITS - max.leading_zeros()).into());
            stream.up_to(max.min(((1_u128 << width) - 1) as u64))
        })
    }

    /// `true` with this probability, from 0 to 1.
    #[track_caller]
    pub fn chance(&mut self, probability: f64) -> bool {
        // What is certain must stay so in a replay.
        let outcomes = u8::from(probability >= 1.0)..=u8::from(probability > 0.0);
        let draw = |stream: &mut Stream, max: u64| {
            let fraction = stream.next() as f64 / u64::MAX as f64;
            max.min((fraction < probability).into())
        };
        self.choose(outcomes, draw) == 1
    }

    /// 64 random bits.
    #[track_caller]
    pub fn bits(&mut self) -> u64 {
        self.range(..)
    }

    /// One of `items`. Panics if there are none.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.range(0..items.len())].clone()
    }

    /// Makes each order as likely as the next.
    #[track_caller]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, last - self.range(0..=last));
        }
    }

    /// Shuffles so that, of two or more items, none stays in its place (Sattolo's algorithm).
    #[track_caller]
    pub fn derange<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..last));
        }
    }

    /// Every choice is made here. `draw` gets the range's width, and returns a distance from its
    /// start.
    #[track_caller]
    fn choose<T: Discrete>(
        &mut self,
        range: impl RangeBounds<T>,
        draw: impl FnOnce(&mut Stream, u64) -> u64,
    ) -> T {
        let last_inside = |bound: Bound<&T>, inwards: i128, extreme: T| match bound {
            Bound::Included(value) => value.rank(),
            Bound::Excluded(value) => value.rank() + inwards,
            Bound::Unbounded => extreme.rank(),
        };
        let low = last_inside(range.start_bound(), 1, T::LEAST);
        let high = last_inside(range.end_bound(), -1, T::GREATEST);
        assert!(low <= high, "nothing to choose from: {low}..={high}");
        let drawn = low + i128::from(draw(&mut self.stream, (high - low) as u64));
        T::of_rank(match &mut self.tape {
            Some(tape) => tape.choose(Location::caller(), low..=high, drawn),
            None => drawn,
        })
    }
}

/// SplitMix64.
struct Stream(u64);

impl Stream {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        for (shift, factor) in [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb)] {
            bits = (bits ^ bits >> shift).wrapping_mul(factor);
        }
        bits ^ bits >> 31
    }

    fn up_to(&mut self, max: u64) -> u64 {
        ((u128::from(self.next()) * (u128::from(max) + 1)) >> 64) as u64
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// The different results of many draws.
    fn seen<T: Ord>(mut draw: impl FnMut(&mut Rng) -> T) -> Vec<T> {
        let mut rng = Rng::new(1);
        let values: BTreeSet<_> = (0..3000).map(|_| draw(&mut rng)).collect();
        values.into_iter().collect()
    }

    #[test]
    fn a_seed_gives_the_reference_sequence() {
        assert_eq!(Rng::new(0).bits(), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn a_range_is_covered_and_never_left() {
        assert_eq!(seen(|rng| rng.range(-2..=1)), [-2, -1, 0, 1]);
        assert_eq!(seen(|rng| rng.size(3..8)), [3, 4, 5, 6, 7]);
        assert_eq!(seen(|rng| rng.size(7..=7)), [7]);
        assert_eq!(seen(|rng| rng.range(254_u8..)), [254, 255]);
        assert_eq!(seen(|rng| rng.range::<i64>(..).signum()), [-1, 1]);
        assert_eq!(seen(|rng| rng.size::<u64>(..)).last(), Some(&u64::MAX));
        let around_the_surrogates = ['\u{d7ff}', '\u{e000}'];
        assert_eq!(
            seen(|rng| rng.range('\u{d7ff}'..='\u{e000}')),
            around_the_surrogates
        );
    }

    #[test]
    fn sizes_and_chances_come_as_often_as_they_should() {
        let percent = |happens: fn(&mut Rng) -> bool| {
            let mut rng = Rng::new(2);
            (0..100_000).filter(|_| happens(&mut rng)).count() / 1000
        };
        assert!((35..45).contains(&percent(|rng| rng.size(1..=1000) <= 10)));
        assert!((30..40).contains(&percent(|rng| rng.size(1..=1000) > 64)));
        assert_eq!(percent(|rng| rng.size(1..=1000) == 1000), 6);
        assert_eq!(percent(|rng| rng.chance(0.255)), 25);
        assert_eq!(
            seen(|rng| (rng.chance(0.0), rng.chance(1.0))),
            [(false, true)]
        );
    }

    #[test]
    fn a_shuffle_reaches_every_order() {
        let orders = seen(|rng| {
            let mut items = [1, 2, 3, 4];
            rng.shuffle(&mut items);
            items
        });
        assert_eq!(orders.len(), 24);
    }

    #[test]
    fn a_derangement_moves_everything_and_loses_nothing() {
        for length in 2..50 {
            let mut items: Vec<usize> = (0..length).collect();
            Rng::new(length as u64).derange(&mut items);
            assert!(items.iter().enumerate().all(|(index, &item)| index != item));
            items.sort_unstable();
            assert!(items.into_iter().eq(0..length));
        }
    }
}
