//! A block as a plain array, for any processor.

use std::array::from_fn;

use super::LANES;

#[derive(Clone, Copy)]
pub struct Block([u8; LANES]);

impl Block {
    pub fn splat(byte: u8) -> Block {
        Block([byte; LANES])
    }

    /// The first sixteen of `bytes`.
    pub fn load(bytes: &[u8]) -> Block {
        Block(from_fn(|lane| bytes[lane]))
    }

    /// Parses two bytes of `text` for each lane. A digit and a blank give that digit, and anything
    /// else gives more than 9.
    pub fn parse(text: &[u8]) -> Block {
        Block(from_fn(|lane| match (text[2 * lane], text[2 * lane + 1]) {
            (digit @ b'0'..=b'9', ..=b' ') => digit - b'0',
            _ => u8::MAX,
        }))
    }

    pub fn to_array(self) -> [u8; LANES] {
        self.0
    }

    /// A bit for each lane that holds more than 9.
    pub fn non_digits(self) -> u32 {
        (0..LANES)
            .map(|lane| u32::from(self.0[lane] > 9) << lane)
            .sum()
    }

    /// Zeroes the lanes from `count` on.
    pub fn keep_first(self, count: usize) -> Block {
        Block(from_fn(|lane| if lane < count { self.0[lane] } else { 0 }))
    }

    /// Adds one in each lane where `a` and `b` are equal.
    pub fn count_equal(self, a: Block, b: Block) -> Block {
        self.add(Block(from_fn(|lane| u8::from(a.0[lane] == b.0[lane]))))
    }

    pub fn add(self, other: Block) -> Block {
        Block(from_fn(|lane| self.0[lane].wrapping_add(other.0[lane])))
    }

    pub fn min(self, other: Block) -> Block {
        Block(from_fn(|lane| self.0[lane].min(other.0[lane])))
    }

    pub fn sum(self) -> usize {
        self.0.into_iter().map(usize::from).sum()
    }

    /// A block of digits, two to a byte.
    pub fn pairs(self) -> [u8; LANES / 2] {
        from_fn(|pair| self.0[2 * pair] | self.0[2 * pair + 1] << 4)
    }
}
