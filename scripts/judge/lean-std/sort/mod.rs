//! The slice sorts, in a few hundred bytes for each element type and order.
//!
//! A trait cannot override a slice's own methods, so the tool renames each call: `sort_by` becomes
//! `lean_sort_by`. A panic ends the process, so no sort has to leave its slice whole after one. An
//! order that contradicts itself gives some permutation.

mod merge;
mod quick;

use std::cmp::Ordering;
use std::mem::ManuallyDrop;

/// Up to this length std sorts by insertion too, so even ties in an unstable sort come out the same.
const SHORT: usize = 20;

pub trait Sort<T>: AsMut<[T]> {
    fn lean_sort(&mut self)
    where
        T: Ord,
    {
        merge::sort(self.as_mut(), &mut T::lt);
    }

    fn lean_sort_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        merge::sort(self.as_mut(), &mut |a, b| compare(a, b).is_lt());
    }

    fn lean_sort_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        merge::sort(self.as_mut(), &mut |a, b| key(a) < key(b));
    }

    fn lean_sort_by_cached_key<K: Ord, F: FnMut(&T) -> K>(&mut self, key: F) {
        let items = self.as_mut();
        if items.len() < 2 {
            return;
        }
        let mut order: Vec<(K, usize)> = items.iter().map(key).zip(0..).collect();
        merge::sort(&mut order, &mut |a, b| a.0 < b.0);
        let start = items.as_mut_ptr().cast::<ManuallyDrop<T>>();
        // SAFETY: each index occurs once, so each item is moved out once and moved back once.
        unsafe {
            let sorted: Vec<_> = order
                .iter()
                .map(|(_, index)| start.add(*index).read())
                .collect();
            start.copy_from_nonoverlapping(sorted.as_ptr(), sorted.len());
        }
    }

    fn lean_sort_unstable(&mut self)
    where
        T: Ord,
    {
        quick::sort(self.as_mut(), &mut T::lt);
    }

    fn lean_sort_unstable_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        quick::sort(self.as_mut(), &mut |a, b| compare(a, b).is_lt());
    }

    fn lean_sort_unstable_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        quick::sort(self.as_mut(), &mut |a, b| key(a) < key(b));
    }
}

impl<T> Sort<T> for [T] {}

#[inline]
fn insertion_sort<T>(items: &mut [T], is_less: &mut impl FnMut(&T, &T) -> bool) {
    let std::ops::Range { start, end } = items.as_mut_ptr_range();
    let mut next = start;
    while next < end {
        // SAFETY: `gap` stays within the slice, and the item that was taken out fills it in the end.
        unsafe {
            let (item, mut gap) = (next.read(), next);
            while gap > start && is_less(&item, &*gap.sub(1)) {
                gap.write(gap.sub(1).read());
                gap = gap.sub(1);
            }
            gap.write(item);
            next = next.add(1);
        }
    }
}
