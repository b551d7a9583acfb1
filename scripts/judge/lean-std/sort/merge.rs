//! A stable merge sort, with a buffer as large as the slice.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::{insertion_sort, SHORT};

#[inline]
pub fn sort<T>(items: &mut [T], is_less: &mut impl FnMut(&T, &T) -> bool) {
    if size_of::<T>() > 0 {
        let room = if items.len() > SHORT { items.len() } else { 0 };
        let mut buffer = Vec::with_capacity(room);
        // SAFETY: only a slice that is not short uses the buffer, which then has room for it.
        unsafe { sort_with(items, buffer.as_mut_ptr(), is_less) };
    }
}

/// # Safety
///
/// Unless `items` is short, `buffer` must have room for it.
#[inline(never)]
unsafe fn sort_with<T>(items: &mut [T], buffer: *mut T, is_less: &mut impl FnMut(&T, &T) -> bool) {
    let length = items.len();
    if length <= SHORT {
        return insertion_sort(items, is_less);
    }
    let (left, right) = items.split_at_mut(length / 2);
    // SAFETY: neither half is empty, and the buffer has room for both.
    unsafe {
        sort_with(left, buffer, is_less);
        sort_with(right, buffer, is_less);
        if is_less(&right[0], &left[left.len() - 1]) {
            let target = buffer..buffer.add(length);
            merge(
                left.as_mut_ptr_range(),
                right.as_mut_ptr_range(),
                target,
                is_less,
            );
            items.as_mut_ptr().copy_from_nonoverlapping(buffer, length);
        }
    }
}

/// Merges from both ends in turn, with no branch on the data. Each step has to wait for the last one
/// at its own end, so the processor works on the two ends side by side.
///
/// # Safety
///
/// Neither run may be empty, and `target` must be exactly as long as both.
#[inline]
unsafe fn merge<T>(
    mut left: Range<*mut T>,
    mut right: Range<*mut T>,
    mut target: Range<*mut T>,
    is_less: &mut impl FnMut(&T, &T) -> bool,
) {
    // SAFETY: a step is taken only while both runs have items, and moves one of them to the target.
    unsafe {
        loop {
            let takes_right = is_less(&*right.start, &*left.start);
            let least = select_unpredictable(takes_right, right.start, left.start);
            target.start.write(least.read());
            target.start = target.start.add(1);
            right.start = right.start.add(usize::from(takes_right));
            left.start = left.start.add(usize::from(!takes_right));
            if left.is_empty() || right.is_empty() {
                break;
            }

            let (left_last, right_last) = (left.end.sub(1), right.end.sub(1));
            let takes_left = is_less(&*right_last, &*left_last);
            target.end = target.end.sub(1);
            let greatest = select_unpredictable(takes_left, left_last, right_last);
            target.end.write(greatest.read());
            left.end = left.end.sub(usize::from(takes_left));
            right.end = right.end.sub(usize::from(!takes_left));
            if left.is_empty() || right.is_empty() {
                break;
            }
        }
        let rest = if left.is_empty() { right } else { left };
        let count = rest.end.offset_from_unsigned(rest.start);
        target.start.copy_from_nonoverlapping(rest.start, count);
    }
}
