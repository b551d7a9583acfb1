//! A block in an SSE2 register. The operations are documented in `scalar.rs`.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{LANES, TEXT};

#[derive(Clone, Copy)]
pub struct Block(__m128i);

/// Wraps intrinsics that touch no memory.
macro_rules! sse2 {
    ($expression:expr) => {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { $expression }
    };
}

impl Block {
    #[inline]
    pub fn splat(byte: u8) -> Block {
        Block(sse2!(_mm_set1_epi8(byte as i8)))
    }

    #[inline]
    fn lane_numbers() -> Block {
        Block::load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }

    #[inline]
    pub fn load(bytes: &[u8]) -> Block {
        // SAFETY: the slice has the sixteen bytes that are read, and they need no alignment.
        Block(unsafe { _mm_loadu_si128(bytes[..LANES].as_ptr().cast()) })
    }

    #[inline]
    pub fn parse(text: &[u8]) -> Block {
        // As a 16-bit number, a digit and a blank become just the digit's value. Anything else
        // stays outside 0 to 9, and the saturating pack keeps it there.
        let values = |half: &[u8]| {
            let unblanked = sse2!(_mm_subs_epu8(Block::load(half).0, _mm_set1_epi16(0x2000)));
            sse2!(_mm_xor_si128(unblanked, _mm_set1_epi16(0x0030)))
        };
        let (low, high) = text[..TEXT].split_at(LANES);
        Block(sse2!(_mm_packs_epi16(values(low), values(high))))
    }

    #[inline]
    pub fn to_array(self) -> [u8; LANES] {
        // SAFETY: any sixteen bytes are a valid array.
        unsafe { transmute(self.0) }
    }

    #[inline]
    pub fn non_digits(self) -> u32 {
        sse2!(_mm_movemask_epi8(_mm_adds_epu8(
            self.0,
            Block::splat(0x80 - 10).0
        ))) as u32
    }

    #[inline]
    pub fn keep_first(self, count: usize) -> Block {
        let kept = sse2!(_mm_cmplt_epi8(
            Block::lane_numbers().0,
            Block::splat(count as u8).0
        ));
        Block(sse2!(_mm_and_si128(self.0, kept)))
    }

    #[inline]
    pub fn count_equal(self, a: Block, b: Block) -> Block {
        // Equal lanes compare as -1.
        Block(sse2!(_mm_sub_epi8(self.0, _mm_cmpeq_epi8(a.0, b.0))))
    }

    #[inline]
    pub fn add(self, other: Block) -> Block {
        Block(sse2!(_mm_add_epi8(self.0, other.0)))
    }

    #[inline]
    pub fn min(self, other: Block) -> Block {
        Block(sse2!(_mm_min_epu8(self.0, other.0)))
    }

    #[inline]
    pub fn sum(self) -> usize {
        let halves = sse2!(_mm_sad_epu8(self.0, _mm_setzero_si128()));
        sse2!(_mm_cvtsi128_si64(_mm_add_epi64(
            halves,
            _mm_unpackhi_epi64(halves, halves)
        ))) as usize
    }

    #[inline]
    pub fn pairs(self) -> [u8; LANES / 2] {
        // Times 0x110, the high byte of each 16-bit lane holds both of its digits.
        let pairs = sse2!(_mm_srli_epi16(
            _mm_mullo_epi16(self.0, _mm_set1_epi16(0x110)),
            8
        ));
        sse2!(_mm_cvtsi128_si64(_mm_packus_epi16(pairs, pairs))).to_le_bytes()
    }
}
