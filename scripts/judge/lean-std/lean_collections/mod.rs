//! std's collections, with a hash function that is a sixth of the size of SipHash, and faster.
//!
//! The tool sends a solution's `std::collections` here. An alias cannot do all that its type can, so a
//! solution that then fails to compile keeps std's own module.

pub mod trees;

pub use ::std::collections::*;

use std::hash::{BuildHasher, Hasher};

pub type HashMap<K, V> = ::std::collections::HashMap<K, V, Seed>;
pub type HashSet<T> = ::std::collections::HashSet<T, Seed>;

/// The fraction of the golden ratio, which is odd and has no pattern.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The constructors that std gives only to tables with its own hash function.
pub trait HashTable: Sized {
    #[inline]
    fn new() -> Self {
        Self::with_capacity(0)
    }

    fn with_capacity(capacity: usize) -> Self;
}

impl<K, V> HashTable for HashMap<K, V> {
    #[inline]
    fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity_and_hasher(capacity, Seed::default())
    }
}

impl<T> HashTable for HashSet<T> {
    #[inline]
    fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity_and_hasher(capacity, Seed::default())
    }
}

/// Each table has its own seed. With one seed for all, copying a table's keys into another table
/// would take quadratic time.
#[derive(Clone, Debug)]
pub struct Seed(u64);

impl Default for Seed {
    #[inline]
    fn default() -> Seed {
        static mut LAST: u64 = 0;
        // SAFETY: only one thread ever runs.
        unsafe {
            LAST = LAST.wrapping_add(MULTIPLIER);
            Seed(LAST)
        }
    }
}

impl BuildHasher for Seed {
    type Hasher = FoldHasher;

    #[inline]
    fn build_hasher(&self) -> FoldHasher {
        FoldHasher(self.0)
    }
}

/// Multiplies each word into 128 bits, and folds the two halves together.
#[derive(Clone, Debug)]
pub struct FoldHasher(u64);

macro_rules! words {
    ($($method:ident: $integer:ty,)*) => {$(
        #[inline]
        fn $method(&mut self, word: $integer) {
            self.0 = fold(self.0 ^ word as u64);
        }
    )*};
}

impl Hasher for FoldHasher {
    words! {
        write_u8: u8,
        write_u16: u16,
        write_u32: u32,
        write_u64: u64,
        write_usize: usize,
    }

    #[inline(never)]
    fn write(&mut self, mut bytes: &[u8]) {
        while let Some((word, rest)) = bytes.split_first_chunk() {
            self.write_u64(u64::from_le_bytes(*word));
            bytes = rest;
        }
        // The leading one tells trailing zeros from no bytes.
        let tail = bytes
            .iter()
            .fold(1, |word, &byte| word << 8 | u64::from(byte));
        self.write_u64(tail);
    }

    /// A single fold would leave keys that differ only in their high bits close together.
    #[inline]
    fn finish(&self) -> u64 {
        fold(self.0)
    }
}

#[inline]
fn fold(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(MULTIPLIER);
    product as u64 ^ (product >> 64) as u64
}
