//! The types whose ranges can be drawn from.

/// An integer of up to 64 bits, or a character.
pub trait Discrete: Copy {
    /// Where a range with no start starts.
    const LEAST: Self;
    /// Where a range with no end ends.
    const GREATEST: Self;

    /// The value's index among all values of its type, which leave no gaps.
    fn rank(self) -> i128;

    /// The value that has this rank.
    fn of_rank(rank: i128) -> Self;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Discrete for $integer {
            const LEAST: Self = Self::MIN;
            const GREATEST: Self = Self::MAX;

            fn rank(self) -> i128 {
                self as i128
            }

            fn of_rank(rank: i128) -> Self {
                rank as Self
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

/// The code points that are no characters.
const GAP_START: u32 = 0xd800;
const GAP_LENGTH: u32 = 0x800;

impl Discrete for char {
    const LEAST: char = '\0';
    const GREATEST: char = char::MAX;

    fn rank(self) -> i128 {
        let code = u32::from(self);
        (code - if code < GAP_START { 0 } else { GAP_LENGTH }).into()
    }

    fn of_rank(rank: i128) -> char {
        let rank = rank as u32;
        char::from_u32(rank + if rank < GAP_START { 0 } else { GAP_LENGTH }).unwrap_or(char::MAX)
    }
}
