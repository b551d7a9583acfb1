//! UVa 340, Master-Mind Hints (ZeroJudge d132).
//!
//! Each game has a secret code of N digits and a series of guesses. For each guess, print how many
//! digits are in the right place (strong), and how many more are right but misplaced (weak).
//! ZeroJudge's data has zeros inside codes, so only a guess of nothing but zeros ends a game.
//!
//! # The plain method
//!
//! ```text
//! secret  1 3 5 5     has one 1, one 3 and two 5s
//! guess   5 1 5 6     has one 1, two 5s and one 6
//! ```
//!
//! The codes agree only in the third place, so there is one strong match. If places are ignored, they
//! share the smaller of their two counts of each digit: one 1 and two 5s, or three digits in all. One
//! of those is the strong match, so the other two are weak, and the hint is `(1,2)`.
//!
//! ```
//! fn hint(secret: &[u8], guess: &[u8]) -> (usize, usize) {
//!     let (mut in_secret, mut in_guess, mut strong) = ([0; 10], [0; 10], 0);
//!     for (&s, &g) in secret.iter().zip(guess) {
//!         in_secret[usize::from(s)] += 1;
//!         in_guess[usize::from(g)] += 1;
//!         strong += usize::from(s == g);
//!     }
//!     let shared: usize = (0..10).map(|d| in_secret[d].min(in_guess[d])).sum();
//!     (strong, shared - strong)
//! }
//! ```
//!
//! That is all the problem needs. The rest of this crate does the same, faster.
//!
//! # The optimisations
//!
//! 1. **Sixteen digits at a time.** A [`block`] is one SSE2 register, which parses, compares and counts
//!    sixteen digits at once. [`long`] strings blocks together for any N, and counts the secret's
//!    digits only once.
//! 2. **A short code stays in a register.** For a row of five digits, the loops cost more than the work.
//!    So [`short`] has none, and looks up the counts of two digits at a time in a table.
//! 3. **A hint is patched into a ready line.** [`hint`] adds the two numbers to the text `(0,0)`, which
//!    is one write instead of five.
//!
//! The first needs one blank after each digit. Other spacing gives the same answers a digit at a time, and
//! is several times slower.
//!
//! To fit ZeroJudge's 10,240 bytes, the C submission is built for size, and such a build unrolls and inlines little.
//! So what must be unrolled is written out, and what must be shared is marked `#[inline(never)]`.

mod block;
mod digits;
mod hint;
mod long;
mod short;

use common_io::{Reader, Result, Writer};

use digits::{at_end, read_number, DigitBuffer};

/// The statement's limit on N. Longer codes work too.
const STATED_LENGTH: usize = 1000;

fn main() {
    common_io::run(solve);
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result {
    let histograms = short::Histograms::new();
    let mut buffer = DigitBuffer::new();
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
            short::play(input, output, length, &histograms, &mut buffer)?;
        } else {
            long::play(input, output, length, &mut buffer)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
