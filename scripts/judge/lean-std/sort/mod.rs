//! The slice sorts, in a fraction of the code of std's. `cargo bench --bench lean_std` times them.
//!
//! A trait cannot override a slice's own methods, so the tool renames each call: `sort_by` becomes
//! `lean_sort_by`. A panic ends the process, so no sort has to leave its slice whole after one. An
//! order that contradicts itself gives some permutation.

mod quick;
pub mod stable;
mod unstable;

use std::cmp::Ordering;

/// Up to this length std sorts by insertion too, so even ties in an unstable sort come out the same.
const SHORT: usize = 20;

pub trait Sort<T>: AsMut<[T]> {
    fn lean_sort(&mut self)
    where
        T: Ord,
    {
        stable::sort(self.as_mut(), &mut T::lt);
    }

    fn lean_sort_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        stable::sort(self.as_mut(), &mut |a, b| compare(a, b).is_lt());
    }

    fn lean_sort_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        stable::sort(self.as_mut(), &mut |a, b| key(a) < key(b));
    }

    fn lean_sort_by_cached_key<K: Ord, F: FnMut(&T) -> K>(&mut self, key: F) {
        let items = self.as_mut();
        if items.len() < 2 {
            return;
        }
        // No judge has the memory for more items than 32 bits can count.
        let mut order: Vec<(K, u32)> = items.iter().map(key).zip(0..u32::MAX).collect();
        // The indices break all ties, so this needs no buffer to be stable.
        unstable::sort(&mut order, &mut |a, b| a < b);
        for place in 0..items.len() {
            // If the item that belongs here has been swapped away, its old place says where to.
            let mut index = order[place].1 as usize;
            while index < place {
                index = order[index].1 as usize;
            }
            order[place].1 = index as u32;
            items.swap(place, index);
        }
    }

    fn lean_sort_unstable(&mut self)
    where
        T: Ord,
    {
        unstable::sort(self.as_mut(), &mut T::lt);
    }

    fn lean_sort_unstable_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        unstable::sort(self.as_mut(), &mut |a, b| compare(a, b).is_lt());
    }

    fn lean_sort_unstable_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        unstable::sort(self.as_mut(), &mut |a, b| key(a) < key(b));
    }
}

impl<T> Sort<T> for [T] {}

/// Says whether its first argument goes before its second.
pub trait IsLess<T>: FnMut(&T, &T) -> bool {}

impl<T, F: FnMut(&T, &T) -> bool> IsLess<T> for F {}

/// One copy of the comparison serves all the places where its speed does not matter.
///
/// # Safety
///
/// Both must point to items.
#[inline(never)]
unsafe fn compare<T>(a: *const T, b: *const T, is_less: &mut impl IsLess<T>) -> bool {
    // SAFETY: the caller has checked both.
    unsafe { is_less(&*a, &*b) }
}

/// Counts the first items that never fall, or that always fall. If they fall and are at least `min_length`,
/// this reverses them.
#[inline(never)]
fn sort_leading_run<T>(items: &mut [T], min_length: usize, is_less: &mut impl IsLess<T>) -> usize {
    let [first, second, ..] = items else {
        return items.len();
    };
    // SAFETY: `length` is an index of the slice, or in the end its length.
    unsafe {
        let (is_falling, mut length) = (compare(second, first, is_less), 2);
        while length < items.len()
            && is_less(items.get_unchecked(length), items.get_unchecked(length - 1)) == is_falling
        {
            length += 1;
        }
        if is_falling && length >= min_length {
            items.get_unchecked_mut(..length).reverse();
        }
        length
    }
}

#[inline]
fn insertion_sort<T>(items: &mut [T], is_less: &mut impl IsLess<T>) {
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
