//! Fills a vector's spare capacity, with no pass to zero it and no check for growing.

use std::mem::{self, MaybeUninit};

use crate::Result;

/// The places that are still to be filled.
pub struct Slots<'a, T>(&'a mut [MaybeUninit<T>]);

impl<T> Slots<'_, T> {
    /// Appends `count` items, for which `items` has the capacity. `fill` is called until it has pushed them.
    #[inline(always)]
    pub fn append_to(
        items: &mut Vec<T>,
        count: usize,
        mut fill: impl FnMut(&mut Slots<T>) -> Result,
    ) -> Result {
        let mut slots = Slots(&mut items.spare_capacity_mut()[..count]);
        while !slots.0.is_empty() {
            fill(&mut slots)?;
        }
        // SAFETY: a slot leaves `slots` only once it has been written.
        unsafe { items.set_len(items.len() + count) };
        Ok(())
    }

    #[inline(always)]
    pub fn free(&self) -> usize {
        self.0.len()
    }

    /// Panics if fewer than `N` slots are [free](Self::free).
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, values: [T; N]) {
        assert!(N <= self.free());
        let (filled, rest) = mem::take(&mut self.0).split_at_mut(N);
        for (slot, value) in filled.iter_mut().zip(values) {
            slot.write(value);
        }
        self.0 = rest;
    }
}
