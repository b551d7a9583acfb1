//! The quicksort that both kinds of sort share. They differ only in their [`Strategy`].

use std::hint::select_unpredictable;

use super::{compare, insertion_sort, sort_leading_run, IsLess, SHORT};

/// The fraction of the golden ratio. Multiplying by it again and again gives numbers with no pattern.
const MULTIPLIER: usize = 0x9e37_79b9_7f4a_7c15;

pub trait Strategy<T> {
    /// Moves the items that go left of the pivot to the front, and returns their count. Unless ties go left, the
    /// second result is the pivot's index among the other items.
    ///
    /// # Safety
    ///
    /// `pivot` must be an index of `items`, and a strategy with a buffer must have room for them all.
    unsafe fn partition<const TIES_GO_LEFT: bool>(
        &self,
        items: &mut [T],
        pivot: usize,
        is_less: &mut impl IsLess<T>,
    ) -> (usize, usize);

    /// Sorts in O(n log n), whatever the input.
    fn fall_back(&self, items: &mut [T], is_less: &mut impl IsLess<T>);
}

/// How many partitions may lead to an item before the pivots count as bad.
#[inline]
pub fn max_depth(length: usize) -> u32 {
    2 * (length | 1).ilog2()
}

#[inline(never)]
pub fn quicksort<T>(
    mut items: &mut [T],
    mut depth: u32,
    strategy: &impl Strategy<T>,
    is_less: &mut impl IsLess<T>,
) {
    // The index of an item that no other is less than, if one is known.
    let mut least: Option<usize> = None;
    while items.len() > SHORT {
        if sort_leading_run(items, items.len(), is_less) == items.len() {
            return;
        }
        if depth == 0 {
            return strategy.fall_back(items, is_less);
        }
        depth -= 1;
        let (pivot, start) = (choose_pivot(items, is_less), items.as_ptr());
        // SAFETY: `least` and `pivot` are indices of the items, and `count` is at most their length.
        unsafe {
            // If nothing is less than the pivot, its equals go left, where they need no more sorting.
            let is_least =
                least.is_some_and(|least| !compare(start.add(least), start.add(pivot), is_less));
            let (count, pivot) = if is_least {
                strategy.partition::<true>(items, pivot, is_less)
            } else {
                strategy.partition::<false>(items, pivot, is_less)
            };
            let left;
            (left, items) = items.split_at_mut_unchecked(count);
            least = (!is_least).then_some(pivot);
            if !is_least {
                quicksort(left, depth, strategy, is_less);
            }
        }
    }
    insertion_sort(items, is_less);
}

#[inline]
pub fn goes_left<T>(item: &T, pivot: &T, ties_go_left: bool, is_less: &mut impl IsLess<T>) -> bool {
    if ties_go_left {
        !is_less(pivot, item)
    } else {
        is_less(item, pivot)
    }
}

/// The index of a median of medians, out of about the square root of the items. It takes one from a stretch in each
/// third, at a place with no pattern, because fixed places would meet equal items in periodic data.
#[inline(never)]
fn choose_pivot<T>(items: &[T], is_less: &mut impl IsLess<T>) -> usize {
    let (third, stretch, mut random) = (items.len() / 3, items.len() / 8, items.len());
    let mut samples = [0, third, 2 * third];
    // SAFETY: each stretch lies within its third, and the slice has at least eight items.
    unsafe {
        for sample in &mut samples {
            random = random.wrapping_mul(MULTIPLIER);
            *sample += (random >> 32).wrapping_mul(third - stretch) >> 32;
            if stretch >= 8 {
                *sample += choose_pivot(items.get_unchecked(*sample..*sample + stretch), is_less);
            }
        }
        let ([a, b, c], start) = (samples, items.as_ptr());
        let mut is_less = |x, y| compare(start.add(x), start.add(y), is_less);
        let is_rising = is_less(a, b);
        let (is_middle, is_last) = (is_rising == is_less(b, c), is_rising == is_less(a, c));
        select_unpredictable(is_middle, b, select_unpredictable(is_last, c, a))
    }
}
