//! The exact decimal digits of a binary float, and the two ways of rounding them.

/// The index of the first decimal. Before it is room for the largest `f64`, and for a carry.
pub const POINT: usize = 312;
/// Past this many decimals, every `f64` has only zeros.
pub const MAX_DECIMALS: usize = 1074;

/// A number in binary fixed point has this many 32-bit limbs on each side of the point.
const LIMBS: usize = 34;

/// One pass over the limbs gives this many digits, which is as many as a limb can hold.
const GROUP: usize = 9;
const GROUP_SCALE: u64 = 10_u64.pow(GROUP as u32);

/// A number as ASCII digits, with zeros on both sides.
pub struct Decimal {
    pub digits: [u8; POINT + MAX_DECIMALS + 2],
    /// No digit before this one is other than zero. It is never past the units.
    pub start: usize,
    /// The digits from here on are not part of the number.
    pub end: usize,
}

/// The value `mantissa * 2^exponent`.
#[derive(Clone, Copy)]
pub struct Binary {
    pub mantissa: u64,
    pub exponent: i32,
    /// Whether the next smaller float is half as far away as the next larger.
    pub is_power_of_two: bool,
}

impl Decimal {
    #[inline]
    pub fn new() -> Decimal {
        Decimal {
            digits: [b'0'; _],
            start: POINT - 1,
            end: POINT,
        }
    }

    /// Becomes `value` with up to [`MAX_DECIMALS`] decimals. A tie goes to the even digit.
    #[inline]
    pub fn round(&mut self, value: Binary, decimals: usize) {
        let is_exact = self.expand(value.mantissa, value.exponent, decimals + 1);
        self.end = POINT + decimals;
        // An ASCII digit is odd when its value is.
        let breaks_tie = !is_exact || self.digit(self.end - 1) % 2 == 1;
        if self.digit(self.end) + u8::from(breaks_tie) > b'5' {
            self.step(b'9', b'0', 1);
        }
    }

    /// Becomes the shortest number that reads back as `value`, and of two such the nearer.
    ///
    /// Everything between the midpoints to the neighbouring floats reads back as `value`. So the last
    /// digit that is needed is the first in which `value` differs from one of those midpoints.
    #[inline]
    pub fn shorten(&mut self, value: Binary) {
        let (middle, exponent) = (4 * value.mantissa, value.exponent - 2);
        // A quarter of the gap between floats shows within these, as 5/16 is over log10(2).
        let decimals = (-exponent).max(0) as usize * 5 / 16 + 3;
        self.expand(middle, exponent, decimals);

        // A midpoint reads back as the float whose mantissa is even. If it is in, the low one is moved
        // down a little, and if it is out, the high one is.
        let is_even = value.mantissa.is_multiple_of(2);
        let (mut low, mut high) = (Decimal::new(), Decimal::new());
        let below = middle - 2 + u64::from(value.is_power_of_two);
        if low.expand(below, exponent, decimals) && is_even {
            low.step(b'0', b'9', -1);
        }
        if high.expand(middle + 2, exponent, decimals) && !is_even {
            high.step(b'0', b'9', -1);
        }

        let mut last = high.start;
        while low.digit(last) == high.digit(last) {
            last += 1;
        }
        self.end = last + 1;
        let can_round_down = self.digit(last) != low.digit(last);
        let can_round_up = self.digit(last) != high.digit(last);
        if can_round_up && (!can_round_down || self.digit(self.end) >= b'5') {
            self.step(b'9', b'0', 1);
        }
        for index in self.end..POINT {
            *self.digit_mut(index) = b'0';
        }
    }

    /// Fills in `mantissa * 2^exponent`, cut after `decimals`. Returns whether nothing was cut.
    #[inline(never)]
    fn expand(&mut self, mantissa: u64, exponent: i32, decimals: usize) -> bool {
        let mut limbs = [0_u32; 2 * LIMBS + 2];
        let shift = (exponent + 32 * LIMBS as i32) as usize;
        let (lowest, bits) = (shift / 32, u128::from(mantissa) << (shift % 32));
        // SAFETY: the exponent of an `f64`, less two, keeps all four limbs inside the array.
        let (fraction, mut whole) = unsafe {
            let limbs = limbs.as_mut_ptr();
            limbs.add(lowest).cast::<u128>().write_unaligned(bits);
            let (low, high) = (lowest.min(LIMBS), (lowest + 3).max(LIMBS));
            (
                std::slice::from_raw_parts_mut(limbs.add(low), LIMBS - low),
                std::slice::from_raw_parts_mut(limbs.add(LIMBS), high - LIMBS),
            )
        };

        // Dividing the whole part by a power of ten gives its digits, from the last.
        let mut end = POINT;
        while let Some(highest) = whole.len().checked_sub(1) {
            if whole[highest] == 0 {
                whole = &mut whole[..highest];
                continue;
            }
            let mut remainder = 0;
            for limb in whole.iter_mut().rev() {
                let dividend = remainder << 32 | u64::from(*limb);
                (*limb, remainder) = ((dividend / GROUP_SCALE) as u32, dividend % GROUP_SCALE);
            }
            self.start = self.put(remainder, end);
            end = end.wrapping_sub(GROUP);
        }

        // Multiplying the fraction by a power of ten gives its digits, from the first.
        self.end = POINT;
        while self.end < POINT + decimals {
            let count = GROUP.min(POINT + decimals - self.end);
            let (scale, mut carry) = (10_u64.pow(count as u32), 0);
            for limb in fraction.iter_mut() {
                let product = u64::from(*limb) * scale + carry;
                (*limb, carry) = (product as u32, product >> 32);
            }
            self.end += count;
            self.put(carry, self.end);
        }
        fraction.iter().all(|&limb| limb == 0)
    }

    /// Writes `group` over the zeros before `end`, and returns the place of its first digit.
    #[inline(never)]
    fn put(&mut self, mut group: u64, mut end: usize) -> usize {
        while group > 0 {
            end -= 1;
            *self.digit_mut(end) += (group % 10) as u8;
            group /= 10;
        }
        end
    }

    /// Adds `change` to the last digit. A digit that is `from` wraps around to `to`, and carries.
    #[inline(never)]
    fn step(&mut self, from: u8, to: u8, change: i8) {
        let mut index = self.end - 1;
        while self.digit(index) == from {
            *self.digit_mut(index) = to;
            index -= 1;
        }
        *self.digit_mut(index) = self.digit(index).wrapping_add_signed(change);
        self.start = self.start.min(index);
    }

    #[inline]
    pub fn digit(&self, index: usize) -> u8 {
        // SAFETY: there is room for all digits of an `f64`, and one more on each side.
        unsafe { *self.digits.get_unchecked(index) }
    }

    #[inline]
    fn digit_mut(&mut self, index: usize) -> &mut u8 {
        // SAFETY: there is room for all digits of an `f64`, and one more on each side.
        unsafe { self.digits.get_unchecked_mut(index) }
    }

    /// The digits in `indices`, which must be in order and within the number.
    #[inline]
    pub fn text(&self, indices: std::ops::Range<usize>) -> &str {
        // SAFETY: every digit is ASCII, and the callers take their places from this number.
        unsafe { std::str::from_utf8_unchecked(self.digits.get_unchecked(indices)) }
    }
}
