//! Every x86-64 processor has SSE2, so its instructions are safe wherever their loads are.
//!
//! Loops over a span are written out, because a build for size would not unroll them.

use std::arch::x86_64::*;

use super::{first, Block, Span, BLOCK, SPAN};
use crate::cold_path;

/// Bit `i` is set if byte `i` is blank.
#[inline]
pub fn blanks(span: &Span) -> u64 {
    let of = |bytes| bits_at_most(bytes, splat(128 + b' '));
    let [a, b, c, d] = load_span(span);
    of(a) | of(b) << 16 | of(c) << 32 | of(d) << 48
}

/// The index of the first `byte`.
#[inline]
pub fn find(block: &Block, byte: u8) -> Option<usize> {
    // SAFETY: SSE2.
    let bits = unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(load(block), splat(byte))) };
    (bits != 0).then_some(bits.trailing_zeros() as usize)
}

/// Whether `block` has a blank wherever `model` has one, and digits everywhere else.
#[inline]
pub fn has_digits_like(block: &Block, model: &Block) -> bool {
    // SAFETY: SSE2.
    unsafe {
        let is_digit = _mm_cmpgt_epi8(load(model), splat(b' '));
        let values = _mm_xor_si128(load(block), _mm_and_si128(is_digit, splat(b'0')));
        let limits = _mm_andnot_si128(is_digit, splat(128 + b' '));
        bits_at_most(values, _mm_max_epu8(limits, splat(128 + 9))) == 0xffff
    }
}

/// The digits of a block that is a blank and a digit, eight times over.
#[inline]
pub fn spaced_digits(block: &Block) -> [u16; 8] {
    // SAFETY: SSE2, and any bits make integers.
    unsafe { std::mem::transmute(_mm_srli_epi16(_mm_slli_epi16(load(block), 4), 12)) }
}

/// Returns `front` with the last `count` bytes of `back`. `count` is at most `BLOCK`.
#[inline]
pub fn splice(front: &Block, back: &Block, count: usize) -> Block {
    // SAFETY: SSE2, and any bits make bytes.
    unsafe {
        let lanes = last_lanes(count);
        std::mem::transmute(_mm_or_si128(
            _mm_andnot_si128(lanes, load(front)),
            _mm_and_si128(lanes, load(back)),
        ))
    }
}

/// The number that the last `count` bytes spell, if they are all digits. A `count` above `BLOCK` stands
/// for the whole block. It must not be above `SPAN`.
#[inline]
pub fn last_digits(block: &Block, count: usize) -> Option<u64> {
    // SAFETY: SSE2.
    let eights = unsafe {
        let ones = _mm_and_si128(_mm_xor_si128(load(block), splat(b'0')), last_lanes(count));
        if bits_at_most(ones, splat(128 + 9)) != 0xffff {
            cold_path();
            return None;
        }
        // Each multiplication joins neighbours: into pairs, then fours, then eights.
        let twos = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(10 << 8 | 1)), 8);
        let fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
        let fours = _mm_packs_epi32(fours, fours);
        _mm_cvtsi128_si64(_mm_madd_epi16(fours, _mm_set1_epi32(1 << 16 | 10_000))) as u64
    };
    Some((eights & 0xffff_ffff) * 100_000_000 + (eights >> 32))
}

#[inline]
pub fn line_breaks_in(span: &Span) -> u64 {
    // SAFETY: SSE2, and any bits make two integers.
    let [low, high]: [u64; 2] = unsafe {
        // A hit is -1, so a lane ends as far below `top` as it has hits.
        let top = splat(255);
        let of = |bytes| _mm_cmpeq_epi8(bytes, splat(b'\n'));
        let [a, b, c, d] = load_span(span);
        let hits = _mm_add_epi8(_mm_add_epi8(of(a), of(b)), _mm_add_epi8(of(c), of(d)));
        std::mem::transmute(_mm_sad_epu8(_mm_add_epi8(top, hits), top))
    };
    low + high
}

/// A bit for each byte that is at most its limit. Each of `limits` has 128 added to it. LLVM leaves this
/// subtraction as it is, but turns the other ways to compare into two instructions.
#[inline]
fn bits_at_most(bytes: __m128i, limits: __m128i) -> u64 {
    // SAFETY: SSE2.
    unsafe { _mm_movemask_epi8(_mm_subs_epu8(limits, bytes)) as u64 }
}

/// All bits set in the last `count` bytes, and none before them.
#[inline]
fn last_lanes(count: usize) -> __m128i {
    const LANES: [u8; BLOCK + SPAN] = {
        let (mut lanes, mut index) = ([0xff; BLOCK + SPAN], 0);
        while index < BLOCK {
            lanes[index] = 0;
            index += 1;
        }
        lanes
    };
    load(first(&LANES[count..]).expect("the count is at most a span"))
}

#[inline]
fn load(block: &Block) -> __m128i {
    // SAFETY: any bits make a vector.
    unsafe { std::mem::transmute(*block) }
}

#[inline]
fn load_span(span: &Span) -> [__m128i; 4] {
    // SAFETY: any bits make vectors.
    unsafe { std::mem::transmute(*span) }
}

#[inline]
fn splat(byte: u8) -> __m128i {
    // SAFETY: SSE2.
    unsafe { _mm_set1_epi8(byte as i8) }
}
