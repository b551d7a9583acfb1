//! An unstable sort in place: quicksort, with heapsort for input that keeps giving bad pivots.

use std::ptr;

use super::quick::{goes_left, max_depth, quicksort, Strategy};
use super::{compare, IsLess};

#[inline]
pub fn sort<T>(items: &mut [T], is_less: &mut impl IsLess<T>) {
    if size_of::<T>() > 0 {
        quicksort(items, max_depth(items.len()), &InPlace, is_less);
    }
}

struct InPlace;

impl<T> Strategy<T> for InPlace {
    /// Small items are swapped in every step, so that no branch depends on the data.
    #[inline]
    unsafe fn partition<const TIES_GO_LEFT: bool>(
        &self,
        items: &mut [T],
        pivot: usize,
        is_less: &mut impl IsLess<T>,
    ) -> (usize, usize) {
        let start = items.as_mut_ptr();
        // SAFETY: taking the pivot out leaves a gap in the last place, which is filled in the end. `count`
        // never passes `next`.
        unsafe {
            let (last, mut next, mut count) = (start.add(items.len() - 1), start, 0);
            let pivot = start.add(pivot).replace(last.read());
            while next < last {
                let is_left = goes_left(&*next, &pivot, TIES_GO_LEFT, is_less);
                if size_of::<T>() <= 64 || is_left && start.add(count) < next {
                    ptr::swap(start.add(count), next);
                }
                (count, next) = (count + usize::from(is_left), next.add(1));
            }
            last.copy_from(start.add(count), 1);
            start.add(count).write(pivot);
            (count, 0)
        }
    }

    #[inline]
    fn fall_back(&self, items: &mut [T], is_less: &mut impl IsLess<T>) {
        let (mut unsifted, mut length) = (items.len() / 2, items.len());
        let start = items.as_mut_ptr();
        // SAFETY: every place is less than `length`, which only shrinks.
        unsafe {
            while length > 1 {
                // The heap is built from its last parent up, and then gives up its greatest item each time.
                if unsifted > 0 {
                    unsifted -= 1;
                } else {
                    length -= 1;
                    ptr::swap(start, start.add(length));
                }
                let (mut parent, mut child) = (unsifted, 2 * unsifted + 1);
                while child < length {
                    let mut is_less = |a, b| compare(start.add(a), start.add(b), is_less);
                    child += usize::from(child + 1 < length && is_less(child, child + 1));
                    if !is_less(parent, child) {
                        break;
                    }
                    ptr::swap(start.add(parent), start.add(child));
                    (parent, child) = (child, 2 * child + 1);
                }
            }
        }
    }
}
