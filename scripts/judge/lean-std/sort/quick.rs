//! An unstable sort in place: quicksort, with heapsort for input that keeps giving bad pivots.

use std::ptr;

use super::{insertion_sort, SHORT};

#[inline]
pub fn sort<T>(items: &mut [T], is_less: &mut impl FnMut(&T, &T) -> bool) {
    if size_of::<T>() > 0 {
        let depth = 2 * (items.len() | 1).ilog2();
        quicksort(items, None, depth, is_less);
    }
}

/// No item is less than `floor`, which is an earlier pivot. `depth` is how many partitions are left.
#[inline(never)]
fn quicksort<'a, T>(
    mut items: &'a mut [T],
    mut floor: Option<&'a T>,
    mut depth: u32,
    is_less: &mut impl FnMut(&T, &T) -> bool,
) {
    while items.len() > SHORT {
        if depth == 0 {
            return heapsort(items, is_less);
        }
        depth -= 1;
        let median = median_of_three(items, is_less);
        // SAFETY: the median is one of the items.
        unsafe { swap(items, 0, median) };
        // If the pivot equals the floor, its equals go to the left, where they need no more sorting.
        let is_repeated = floor.is_some_and(|floor| !compare(is_less, floor, &items[0]));
        let index = partition(items, |item, pivot| {
            if is_repeated {
                !is_less(pivot, item)
            } else {
                is_less(item, pivot)
            }
        });
        // SAFETY: the pivot's place is within the slice.
        let (left, [pivot, right @ ..]) = (unsafe { items.split_at_mut_unchecked(index) }) else {
            return;
        };
        if !is_repeated {
            quicksort(left, floor, depth, is_less);
        }
        (items, floor) = (right, Some(&*pivot));
    }
    insertion_sort(items, is_less);
}

#[inline]
fn median_of_three<T>(items: &[T], is_less: &mut impl FnMut(&T, &T) -> bool) -> usize {
    let [a, b, c] = [2, 4, 7].map(|eighths| items.len() / 8 * eighths);
    // SAFETY: all three places are less than the length.
    let mut is_less = |x, y| unsafe { compare_at(items, is_less, x, y) };
    let is_rising = is_less(a, b);
    if is_rising == is_less(b, c) {
        b
    } else if is_rising == is_less(a, c) {
        c
    } else {
        a
    }
}

/// Moves the items that go left to before the pivot, which is the first, and returns its new place.
/// It swaps in every step, so that no branch depends on the data.
#[inline]
fn partition<T>(items: &mut [T], mut goes_left: impl FnMut(&T, &T) -> bool) -> usize {
    let std::ops::Range { start, end } = items.as_mut_ptr_range();
    // SAFETY: the slice is not empty, `boundary` never passes `next`, and neither is at the pivot.
    unsafe {
        let (pivot, mut boundary, mut next) = (&*start, start.add(1), start.add(1));
        while next < end {
            let step = usize::from(goes_left(&*next, pivot));
            ptr::swap(boundary, next);
            (boundary, next) = (boundary.add(step), next.add(1));
        }
        let index = boundary.offset_from_unsigned(start) - 1;
        swap(items, 0, index);
        index
    }
}

#[inline]
fn heapsort<T>(items: &mut [T], is_less: &mut impl FnMut(&T, &T) -> bool) {
    let (mut unsifted, mut length) = (items.len() / 2, items.len());
    // SAFETY: every place is less than `length`, which only shrinks.
    unsafe {
        while length > 1 {
            // The heap is built from its last parent up, and then gives up its greatest item each time.
            if unsifted > 0 {
                unsifted -= 1;
            } else {
                length -= 1;
                swap(items, 0, length);
            }
            let (mut parent, mut child) = (unsifted, 2 * unsifted + 1);
            while child < length {
                let has_sibling = child + 1 < length;
                child += usize::from(has_sibling && compare_at(items, is_less, child, child + 1));
                if !compare_at(items, is_less, parent, child) {
                    break;
                }
                swap(items, parent, child);
                (parent, child) = (child, 2 * child + 1);
            }
        }
    }
}

/// One copy of the comparison serves all the places where its speed does not matter.
#[inline(never)]
fn compare<T>(is_less: &mut impl FnMut(&T, &T) -> bool, a: &T, b: &T) -> bool {
    is_less(a, b)
}

/// # Safety
///
/// Both places must be within `items`.
#[inline]
unsafe fn compare_at<T>(
    items: &[T],
    is_less: &mut impl FnMut(&T, &T) -> bool,
    a: usize,
    b: usize,
) -> bool {
    // SAFETY: the caller has checked the places.
    unsafe { compare(is_less, items.get_unchecked(a), items.get_unchecked(b)) }
}

/// # Safety
///
/// Both places must be within `items`.
#[inline]
unsafe fn swap<T>(items: &mut [T], a: usize, b: usize) {
    let start = items.as_mut_ptr();
    // SAFETY: the caller has checked the places.
    unsafe { ptr::swap(start.add(a), start.add(b)) }
}
