//! Sixteen byte lanes, worked on at once. `scalar.rs` says plainly what each operation means, and
//! `sse2.rs` does the same in an instruction or a few.

#[cfg(any(test, not(target_arch = "x86_64")))]
mod scalar;
#[cfg(target_arch = "x86_64")]
mod sse2;

#[cfg(not(target_arch = "x86_64"))]
pub use scalar::Block;
#[cfg(target_arch = "x86_64")]
pub use sse2::Block;

pub const LANES: usize = 16;
/// The bytes of text that make one block: a digit and a blank for each lane.
pub const TEXT: usize = 2 * LANES;

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::{scalar, sse2, LANES};
    use testkit::Rng;

    #[test]
    fn both_parse_every_pair_of_bytes_alike() {
        for pair in 0..=u16::MAX {
            let lane = usize::from(pair) % 13 + usize::from(pair) % 4;
            let mut text = b"7 ".repeat(LANES);
            text[2 * lane..][..2].copy_from_slice(&pair.to_le_bytes());
            let (plain, fast) = (scalar::Block::parse(&text), sse2::Block::parse(&text));
            assert_eq!(fast.non_digits(), plain.non_digits(), "{text:?}");
            if plain.non_digits() == 0 {
                assert_eq!(fast.to_array(), plain.to_array(), "{text:?}");
            }
        }
    }

    #[test]
    fn both_compute_alike() {
        macro_rules! results {
            ($block:ty, $digits:expr, $bytes:expr, $count:expr) => {{
                let (a, b) = (<$block>::load($digits), <$block>::load($bytes));
                let blocks = [
                    a.add(b),
                    a.min(b),
                    b.keep_first($count),
                    b.count_equal(a, <$block>::splat($count as u8)),
                ];
                (
                    blocks.map(<$block>::to_array),
                    a.pairs(),
                    b.sum(),
                    b.non_digits(),
                )
            }};
        }
        let mut rng = Rng::new(2);
        for _ in 0..2000 {
            let digits = [(); LANES].map(|()| rng.range(0..=9) as u8);
            let bytes = [(); LANES].map(|()| rng.range(0..=255) as u8);
            let count = rng.range(0..=LANES);
            assert_eq!(
                results!(sse2::Block, &digits, &bytes, count),
                results!(scalar::Block, &digits, &bytes, count)
            );
        }
    }
}
