//! UVa 340, Master-Mind Hints (ZeroJudge d132).
//!
//! Each game has a secret code of N digits and a series of guesses. For each guess, print how many
//! digits are in the right place (strong), and how many more are right but misplaced (weak).
//!
//! Ignoring places, two codes share the smaller of their two counts of each digit. That sum, less
//! the strong matches, is the weak ones. So a guess costs one comparison and one histogram, and the
//! run time is nearly all parsing. [`block`] does all three for sixteen digits at a time. [`long`]
//! strings blocks together for any N; [`short`] keeps a code of one block in a register, because
//! for a row of five digits the loops would cost more than the work.
//!
//! ZeroJudge's data has zeros inside codes, so only a guess of nothing but zeros ends a game.

mod block;
mod hint;
mod long;
mod short;

use common_io::{Reader, Result, Writer};

use long::LongGame;
use short::ShortGame;

/// The statement's limit on N. Longer codes work too.
const STATED_LENGTH: usize = 1000;

fn main() {
    common_io::run(solve);
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result {
    let mut short = ShortGame::new();
    let mut long = LongGame::default();
    for game in 1_u64.. {
        if input.at_end()? {
            break;
        }
        let length = long::read_number(input, usize::MAX, "a code length")?;
        if length == 0 {
            break;
        }
        output.line(("Game ", game, ':'));
        // The input may stop between any two rows, but a wild N with no code after it is damage.
        if length <= STATED_LENGTH && input.at_end()? {
            break;
        }
        if length <= block::LANES {
            short.play(input, output, length)?;
        } else {
            long.play(input, output, length)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
