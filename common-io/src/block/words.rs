//! The same answers as `sse2.rs` gives, from arithmetic on the eight bytes of a `u64`.

use super::{first, Block, Span, BLOCK};

const ONES: u64 = u64::MAX / 255;
const TOPS: u64 = ONES * 0x80;

#[inline]
pub fn blanks(span: &Span) -> u64 {
    !gather(span, |word| above(word, ONES * u64::from(b' ')))
}

#[inline]
pub fn find(block: &Block, byte: u8) -> Option<usize> {
    let others = gather(block, |word| above(word ^ (ONES * u64::from(byte)), 0));
    Some(others.trailing_ones() as usize).filter(|&index| index < BLOCK)
}

#[inline]
pub fn is_spaced_digits(block: &Block) -> bool {
    let pairs =
        |digit: u8, blank: u8| u64::MAX / 65_535 * (u64::from(blank) << 8 | u64::from(digit));
    words(block).all(|word| above(word ^ pairs(b'0', 0), pairs(9, b' ')) == 0)
}

#[inline]
pub fn spaced_digits(block: &Block) -> [u16; 8] {
    std::array::from_fn(|pair| u16::from(block[2 * pair + 1] & 0xf))
}

#[inline]
pub fn splice(front: &Block, back: &Block, count: usize) -> Block {
    let lanes = last_lanes(count);
    (u128::from_le_bytes(*front) & !lanes | u128::from_le_bytes(*back) & lanes).to_le_bytes()
}

#[inline]
pub fn last_digits(block: &Block, count: usize) -> Option<u64> {
    let digits =
        (u128::from_le_bytes(*block) ^ u128::from_le_bytes([b'0'; BLOCK])) & last_lanes(count);
    Some(eight_digits(digits as u64)? * 100_000_000 + eight_digits((digits >> 64) as u64)?)
}

#[inline]
pub fn count_line_breaks(spans: &[Span]) -> u64 {
    // A sum of bytes is one that the compiler turns into vector instructions.
    let of = |span: &Span| span.iter().map(|&it| u8::from(it == b'\n')).sum::<u8>();
    spans.iter().map(|span| u64::from(of(span))).sum()
}

#[inline]
fn last_lanes(count: usize) -> u128 {
    u128::MAX
        .checked_shl(8 * (BLOCK - count) as u32)
        .unwrap_or(0)
}

#[inline]
fn eight_digits(ones: u64) -> Option<u64> {
    let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (above(ones, ONES * 9) == 0).then_some(fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}

/// The top bit of each byte that is above its limit. The limits are below 128.
#[inline]
fn above(word: u64, limits: u64) -> u64 {
    (((word & !TOPS) + (!TOPS - limits)) | word) & TOPS
}

/// A bit for each byte of `text`: its top bit in what `mark` makes of its word.
#[inline]
fn gather(text: &[u8], mark: impl Fn(u64) -> u64) -> u64 {
    let bits = |word| mark(word).wrapping_mul(0x0002_0408_1020_4081) >> 56;
    words(text).rev().fold(0, |all, word| all << 8 | bits(word))
}

#[inline]
fn words(text: &[u8]) -> impl DoubleEndedIterator<Item = u64> + '_ {
    let words = text.chunks_exact(8).filter_map(first);
    words.map(|&word| u64::from_le_bytes(word))
}
