//! UVa 340, Master-Mind Hints (ZeroJudge d132).
//!
//! Each game has a secret code of N digits and a series of guesses. For each guess, print how many
//! digits are in the right place (strong), and how many more are right but misplaced (weak).
//!
//! Ignoring places, two codes share the smaller of their two counts of each digit. That sum, less
//! the strong matches, is the weak ones. So a guess costs one parse, one comparison and one
//! histogram, and a [`block`] does each for sixteen digits at a time. [`long`] strings blocks
//! together for any N. [`short`] keeps a code of one block in a register, because for a row of five
//! digits the loops would cost more than the work.
//!
//! ZeroJudge's data has zeros inside codes, so only a guess of nothing but zeros ends a game.
//!
//! To fit 10,000 bytes, the C submission is built for size. So the inner loops leave nothing to the
//! optimiser's mood: what must be unrolled is written out, and what must be shared is kept out of line.

mod block;
mod digits;
mod hint;
mod long;
mod short;

use common_io::{Reader, Result, Writer};

use digits::{at_end, read_number, Room};

/// The statement's limit on N. Longer codes work too.
const STATED_LENGTH: usize = 1000;

fn main() {
    common_io::run(solve);
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result {
    let histograms = short::Histograms::new();
    let mut room = Room::new();
    let mut game = 0_u64;
    while !at_end(input)? {
        let length = read_number(input, usize::MAX, "a code length")?;
        if length == 0 {
            break;
        }
        game += 1;
        output.write(("Game ", game, ":\n"));
        // The input may stop between any two rows, but a wild N with no code after it is damage.
        if length <= STATED_LENGTH && at_end(input)? {
            break;
        }
        if length <= block::LANES {
            short::play(input, output, length, &histograms, &mut room)?;
        } else {
            long::play(input, output, length, &mut room)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
