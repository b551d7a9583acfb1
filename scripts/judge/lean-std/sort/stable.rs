//! A stable sort on the plan of std's driftsort: it keeps the long runs that the input has, makes runs
//! of what lies between them with quicksort, and merges them all.

use std::hint::select_unpredictable;
use std::mem::MaybeUninit;

use super::quick::{goes_left, max_depth, quicksort, Strategy};
use super::{compare, sort_leading_run, IsLess, SHORT};

/// As in std, the buffer holds all the items up to this size, and beyond it half of them.
const FULL_BUFFER_BYTES: usize = 8_000_000;

/// Room for `capacity` items. Nothing in it is ever dropped.
struct Buffer<T> {
    start: *mut T,
    capacity: usize,
}

#[inline(never)]
pub fn sort<T>(items: &mut [T], is_less: &mut impl IsLess<T>) {
    let (length, Some(most)) = (items.len(), FULL_BUFFER_BYTES.checked_div(size_of::<T>())) else {
        return;
    };
    let capacity = length.min(most).max(length.div_ceil(2));
    let mut memory: Vec<T> = Vec::with_capacity(if length > SHORT { capacity } else { 0 });
    let start = memory.as_mut_ptr();
    let buffer = Buffer { start, capacity };
    if length <= SHORT {
        // This goes straight to the insertion sort, which needs no buffer.
        return quicksort(items, 0, &buffer, is_less);
    }
    // This is about the square root, as in std. A shorter run saves less than its merges cost.
    let min_run = (1 << length.ilog2().div_ceil(2)).max(64.min(length / 2));

    // The lengths of the runs that wait for a merge. Each but the last two is at least twice the next.
    let mut lengths = [const { MaybeUninit::<usize>::uninit() }; 66];
    let (mut count, mut done) = (0, 0);
    // SAFETY: the first `count` lengths are written, and add up to `done`, which is within the slice.
    unsafe {
        loop {
            let next = buffer.next_run(items.get_unchecked_mut(done..), min_run, is_less);
            while count > 1 {
                let left = lengths.get_unchecked(count - 2).assume_init();
                let right = lengths.get_unchecked(count - 1).assume_init();
                if next > 0 && left >= 2 * right.max(next) {
                    break;
                }
                buffer.merge(
                    items.get_unchecked_mut(done - left - right..done),
                    left,
                    is_less,
                );
                count -= 1;
                lengths.get_unchecked_mut(count - 1).write(left + right);
            }
            if next == 0 {
                return;
            }
            lengths.get_unchecked_mut(count).write(next);
            (count, done) = (count + 1, done + next);
        }
    }
}

impl<T> Buffer<T> {
    /// Sorts the first items, and returns how many: a long run, or else all that come before one.
    #[inline]
    fn next_run(&self, items: &mut [T], min_run: usize, is_less: &mut impl IsLess<T>) -> usize {
        let (mut unsorted, most) = (0, items.len().min(self.capacity));
        // SAFETY: `unsorted` is never over `most`.
        unsafe {
            while unsorted < most {
                let run = sort_leading_run(items.get_unchecked_mut(unsorted..), min_run, is_less);
                match (run >= min_run, unsorted) {
                    (true, 0) => return run,
                    (true, _) => break,
                    (false, _) => unsorted = most.min(unsorted + min_run),
                }
            }
            let items = items.get_unchecked_mut(..unsorted);
            quicksort(items, max_depth(unsorted), self, is_less);
        }
        unsorted
    }

    /// Merges the runs on both sides of `middle`. The left one goes through the buffer, in parts if need be.
    ///
    /// # Safety
    ///
    /// `middle` must be an index of `items`.
    #[inline(never)]
    unsafe fn merge(&self, items: &mut [T], middle: usize, is_less: &mut impl IsLess<T>) {
        let std::ops::Range { start, end } = items.as_mut_ptr_range();
        // SAFETY: the gap from `target` to `right` is always as long as what the buffer still holds.
        unsafe {
            // What is not greater than the right run's first item is in its place already.
            let (mut first, mut bound) = (0, middle);
            while first < bound {
                let probe = (first + bound) / 2;
                if compare(start.add(middle), start.add(probe), is_less) {
                    bound = probe;
                } else {
                    first = probe + 1;
                }
            }
            let mut unmerged = middle;
            while unmerged > first {
                let (mut right, count) = (start.add(unmerged), self.capacity.min(unmerged - first));
                unmerged -= count;
                let (mut target, mut left) = (start.add(unmerged), self.start);
                left.copy_from_nonoverlapping(target, count);
                while target < right && right < end {
                    let takes_right = is_less(&*right, &*left);
                    target.write(select_unpredictable(takes_right, right, left).read());
                    target = target.add(1);
                    right = right.add(usize::from(takes_right));
                    left = left.add(usize::from(!takes_right));
                }
                target.copy_from_nonoverlapping(left, right.offset_from_unsigned(target));
            }
        }
    }
}

impl<T> Strategy<T> for Buffer<T> {
    /// The items that go left close up in place, and the others wait in the buffer. Each is written to both
    /// places, so that no branch depends on the data.
    #[inline]
    unsafe fn partition<const TIES_GO_LEFT: bool>(
        &self,
        items: &mut [T],
        pivot: usize,
        is_less: &mut impl IsLess<T>,
    ) -> (usize, usize) {
        let std::ops::Range { start, end } = items.as_mut_ptr_range();
        // SAFETY: the buffer has room for all the items, and `left` never passes `next`. The pivot is taken
        // out, and put back in the place that is kept for it, since a comparison may change its cells.
        unsafe {
            let (old_place, mut new_place) = (start.add(pivot), self.start);
            let pivot = old_place.read();
            let (mut left, mut right, mut next) = (start, self.start, start);
            while next < end {
                let is_left = if next == old_place {
                    new_place = if TIES_GO_LEFT { left } else { right };
                    TIES_GO_LEFT
                } else {
                    goes_left(&*next, &pivot, TIES_GO_LEFT, is_less)
                };
                right.copy_from_nonoverlapping(next, 1);
                left.copy_from(next, 1);
                left = left.add(usize::from(is_left));
                right = right.add(usize::from(!is_left));
                next = next.add(1);
            }
            new_place.write(pivot);
            left.copy_from_nonoverlapping(self.start, end.offset_from_unsigned(left));
            let index = if TIES_GO_LEFT {
                0
            } else {
                new_place.offset_from_unsigned(self.start)
            };
            (left.offset_from_unsigned(start), index)
        }
    }

    /// With no depth left, this is a merge sort.
    #[inline]
    fn fall_back(&self, items: &mut [T], is_less: &mut impl IsLess<T>) {
        let middle = items.len() / 2;
        let (left, right) = items.split_at_mut(middle);
        quicksort(left, 0, self, is_less);
        quicksort(right, 0, self, is_less);
        // SAFETY: the slice is not empty.
        unsafe { self.merge(items, middle, is_less) };
    }
}
