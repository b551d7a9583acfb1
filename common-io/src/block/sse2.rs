//! Every x86-64 processor has SSE2, so its instructions are safe wherever their loads are.
//!
//! Loops over a span are written out, because a build for size would not unroll them.

use std::arch::x86_64::*;

use super::{Block, Span, BLOCK};

/// Bit `i` is set if byte `i` is blank.
#[inline]
pub fn blanks(span: &Span) -> u64 {
    let [a, b, c, d] = load_span(span);
    blank_bits(a) | blank_bits(b) << 16 | blank_bits(c) << 32 | blank_bits(d) << 48
}

/// The index of the first `byte`.
#[inline]
pub fn find(block: &Block, byte: u8) -> Option<usize> {
    // SAFETY: SSE2.
    let bits = top_bits(unsafe { _mm_cmpeq_epi8(load(block), splat(byte)) });
    (bits != 0).then_some(bits.trailing_zeros() as usize)
}

/// Whether the block is a digit and a blank, eight times over.
#[inline]
pub fn is_spaced_digits(block: &Block) -> bool {
    let pair = |digit: u8, blank: u8| i16::from_le_bytes([digit, blank]);
    // SAFETY: SSE2.
    unsafe {
        let values = _mm_xor_si128(load(block), _mm_set1_epi16(pair(b'0', 0)));
        top_bits(_mm_adds_epu8(
            values,
            _mm_set1_epi16(pair(127 - 9, 127 - b' ')),
        )) == 0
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
    let lanes = last_lanes(count);
    // SAFETY: SSE2, and any bits make bytes.
    unsafe {
        std::mem::transmute(_mm_or_si128(
            _mm_andnot_si128(lanes, load(front)),
            _mm_and_si128(lanes, load(back)),
        ))
    }
}

/// The number that the last `count` bytes spell, if they are all digits. `count` is at most `BLOCK`.
#[inline]
pub fn last_digits(block: &Block, count: usize) -> Option<u64> {
    let keep = last_lanes(count);
    // SAFETY: SSE2.
    let eights = unsafe {
        let ones = _mm_and_si128(_mm_xor_si128(load(block), splat(b'0')), keep);
        if top_bits(_mm_adds_epu8(ones, splat(127 - 9))) != 0 {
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
pub fn count_line_breaks(spans: &[Span]) -> u64 {
    // SAFETY: SSE2, and any bits make two integers.
    let [low, high]: [u64; 2] = unsafe {
        let (mut total, top) = (_mm_setzero_si128(), splat(255));
        for span in spans {
            // A hit is -1, so a lane ends as far below `top` as it has hits.
            let of = |bytes| _mm_cmpeq_epi8(bytes, splat(b'\n'));
            let [a, b, c, d] = load_span(span);
            let hits = _mm_add_epi8(_mm_add_epi8(of(a), of(b)), _mm_add_epi8(of(c), of(d)));
            total = _mm_add_epi64(total, _mm_sad_epu8(_mm_add_epi8(top, hits), top));
        }
        std::mem::transmute(total)
    };
    low + high
}

#[inline(always)]
fn blank_bits(bytes: __m128i) -> u64 {
    // SAFETY: SSE2.
    top_bits(unsafe { _mm_cmpeq_epi8(_mm_min_epu8(bytes, splat(b' ')), bytes) })
}

/// All bits set in the last `count` bytes, and none before them.
#[inline(always)]
fn last_lanes(count: usize) -> __m128i {
    const LANES: [Block; 2] = [[0; BLOCK], [0xff; BLOCK]];
    assert!(count <= BLOCK);
    // SAFETY: the sixteen bytes from `count` on are inside the table.
    unsafe { _mm_loadu_si128(LANES.as_ptr().cast::<u8>().add(count).cast()) }
}

#[inline(always)]
fn load(block: &Block) -> __m128i {
    // SAFETY: any bits make a vector.
    unsafe { std::mem::transmute(*block) }
}

#[inline(always)]
fn load_span(span: &Span) -> [__m128i; 4] {
    // SAFETY: any bits make vectors.
    unsafe { std::mem::transmute(*span) }
}

#[inline(always)]
fn splat(byte: u8) -> __m128i {
    // SAFETY: SSE2.
    unsafe { _mm_set1_epi8(byte as i8) }
}

#[inline(always)]
fn top_bits(bytes: __m128i) -> u64 {
    // SAFETY: SSE2.
    u64::from(unsafe { _mm_movemask_epi8(bytes) } as u16)
}
