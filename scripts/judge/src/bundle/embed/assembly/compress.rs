//! A compressor whose decoder is short enough, and quick enough, to be written as assembler macros.
//!
//! Each bit is predicted by logistic regression: four contexts, made of the bits before it, each look
//! up a weight. Their sum gives a probability, and each then moves against the error. A coder of the
//! ANS family spends as many bits as the prediction was surprised by.

use std::collections::HashMap;

use super::base85::BASE;

/// The history holds the last three bytes, above a 1 and the current byte's bits so far. Each context
/// sets to one what it ignores, and has a rate at which it learns. The last two ignore the bits in which
/// x86 names registers.
pub const CONTEXTS: [(i64, i64); 4] = [
    (0x7fff_ff00, 270),
    (0x7fff_0000, 700),
    (0x7f00_3f00, 700),
    (0x003f_3800, 740),
];
/// A weight's learning rate is divided by its count of uses, which starts at this.
pub const FIRST_COUNT: i64 = 20;
/// The part of a weight below this holds that count, negated.
pub const COUNTS: i64 = 1 << 15;
// A weight is used at most once for each byte, so its count cannot run over.
const _: () = assert!(super::packed::MAX_BYTES as i64 + FIRST_COUNT < COUNTS);

/// A probability of 1.
const CERTAIN: i64 = 4096;
/// The decoder reads digits until its state is at least this.
const MIN_STATE: i64 = 1 << 24;

/// Returns the compressed bytes as digits of base 85.
pub fn compress(bytes: &[u8]) -> Vec<i64> {
    // The decoder takes out last what went in first.
    let (mut state, mut digits) = (MIN_STATE, Vec::new());
    let mut emit_until_below = |state: &mut i64, bound| {
        while *state >= bound {
            digits.push(*state % BASE);
            *state /= BASE;
        }
    };
    for (bit, chance) in predict(bytes).into_iter().rev() {
        let (start, share) = match bit {
            1 => (0, chance),
            _ => (chance, CERTAIN - chance),
        };
        emit_until_below(&mut state, MIN_STATE / CERTAIN * BASE * share);
        state = state / share * CERTAIN + state % share + start;
    }
    emit_until_below(&mut state, 1);
    digits.reverse();
    digits
}

/// Returns each bit, with the chance that the model gave it of being a one.
fn predict(bytes: &[u8]) -> Vec<(i64, i64)> {
    let mut tables = CONTEXTS.map(|(ignored, _)| (ignored, HashMap::new()));
    let (mut history, mut predictions) = (1, Vec::new());
    for byte in bytes {
        for bit in (0..8).rev().map(|index| i64::from(byte >> index & 1)) {
            let weights = tables
                .each_mut()
                .map(|(ignored, table)| table.entry(history | *ignored).or_insert(-FIRST_COUNT));
            let chance =
                chance_of_one(weights.iter().map(|weight| **weight).sum::<i64>() / (1 << 20));
            for (weight, (_, rate)) in weights.into_iter().zip(CONTEXTS) {
                *weight += (chance - bit * CERTAIN) * rate / (*weight | -COUNTS) * COUNTS - 1;
            }
            predictions.push((bit, chance));
            history += history % 256 + bit;
        }
        // An old assembler would write a 32nd bit as a minus sign, which cannot be in a name.
        history = (history - 256) % (1 << 23) * 256 + 1;
    }
    predictions
}

/// An S-shaped curve, like the logistic function. It never gives 0 or [`CERTAIN`].
fn chance_of_one(sum: i64) -> i64 {
    let stretched = sum * (sum * sum / 81920 + 1024);
    2048 + 2047 * stretched / ((1 << 23) + stretched.abs())
}
