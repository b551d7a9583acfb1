//! Finding blanks and line breaks many bytes at a time.

/// Space, and everything below it: tabs, line ends, and the Ctrl-Z that ends a DOS file.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

/// The first eight bytes of `text`, the first of them lowest.
#[inline]
pub fn first_word(text: &[u8]) -> Option<u64> {
    Some(u64::from_le_bytes(text.get(..8)?.try_into().ok()?))
}

/// A word that holds `byte` eight times.
#[inline]
pub const fn repeated(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// How many bytes come before the first blank, or before the end.
#[inline]
pub fn token_length(text: &[u8]) -> usize {
    let mut length = 0;
    while let Some(word) = first_word(&text[length..]) {
        // A borrow can flag a byte wrongly, but only above a true blank.
        let blanks = word.wrapping_sub(repeated(b' ' + 1)) & !word & repeated(0x80);
        if blanks != 0 {
            return length + blanks.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    let rest = text[length..].iter();
    length + rest.take_while(|&&byte| !is_blank(byte)).count()
}

/// Every byte of the input passes through here, so that an error can name its line.
#[inline]
pub fn count_line_breaks(text: &[u8]) -> u64 {
    let (mut count, rest) = count_in_blocks(text);
    for &byte in rest {
        // `black_box` stops the compiler from vectorising this short tail at great length.
        count += u64::from(std::hint::black_box(byte) == b'\n');
    }
    count
}

#[cfg(not(target_arch = "x86_64"))]
use count_in_words as count_in_blocks;

/// The line breaks in whole blocks of 64 bytes, and the bytes that are left.
#[cfg(target_arch = "x86_64")]
#[inline]
fn count_in_blocks(text: &[u8]) -> (u64, &[u8]) {
    use std::arch::x86_64::*;

    let mut blocks = text.chunks_exact(64);
    // SAFETY: every x86-64 processor has SSE2, and the loads stay inside their block.
    let [low, high]: [u64; 2] = unsafe {
        let zero = _mm_setzero_si128();
        let mut total = zero;
        for block in &mut blocks {
            // Written out, because a build for size would not unroll a loop. A hit is -1.
            let quarters = block.as_ptr().cast::<__m128i>();
            let hits =
                |n| _mm_cmpeq_epi8(_mm_loadu_si128(quarters.add(n)), _mm_set1_epi8(b'\n' as i8));
            let hits = _mm_add_epi8(
                _mm_add_epi8(hits(0), hits(1)),
                _mm_add_epi8(hits(2), hits(3)),
            );
            total = _mm_add_epi64(total, _mm_sad_epu8(_mm_sub_epi8(zero, hits), zero));
        }
        std::mem::transmute(total)
    };
    (low + high, blocks.remainder())
}

/// The line breaks in whole words, and the bytes that are left.
#[cfg(any(test, not(target_arch = "x86_64")))]
fn count_in_words(mut text: &[u8]) -> (u64, &[u8]) {
    let mut count = 0;
    while let Some(word) = first_word(text) {
        let others = word ^ repeated(b'\n');
        let nonzero = ((others & repeated(0x7f)) + repeated(0x7f)) | others;
        count += u64::from((!nonzero & repeated(0x80)).count_ones());
        text = &text[8..];
    }
    (count, text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use testkit::Rng;

    fn naive_line_breaks(text: &[u8]) -> u64 {
        text.iter().filter(|&&byte| byte == b'\n').count() as u64
    }

    #[test]
    fn both_line_counters_agree_with_a_plain_loop() {
        let mut rng = Rng::new(1);
        for length in 0..600 {
            let text: Vec<u8> = (0..length).map(|_| rng.pick(b"\n\n\x0b\x8a\0a")).collect();
            let expected = naive_line_breaks(&text);
            assert_eq!(count_line_breaks(&text), expected);
            let (count, rest) = count_in_words(&text);
            assert_eq!(count + naive_line_breaks(rest), expected);
        }
    }

    #[test]
    fn a_token_ends_at_every_blank_and_at_nothing_else() {
        for byte in 0..=255 {
            for place in 0..20 {
                let mut text = [b'!'; 20];
                text[place] = byte;
                let expected = if is_blank(byte) { place } else { 20 };
                assert_eq!(token_length(&text), expected, "{byte} at {place}");
            }
        }
    }
}
