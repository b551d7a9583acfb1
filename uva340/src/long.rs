//! Games whose codes take several blocks.

use common_io::{Reader, Result, Writer};

use crate::block::{Block, LANES};
use crate::digits::{at_end, DigitBuffer};
use crate::hint::Hint;

/// Reads a secret of `length` digits, and answers guesses until the game or the input ends.
pub fn play(
    input: &mut Reader,
    output: &mut Writer,
    length: usize,
    buffer: &mut DigitBuffer,
) -> Result {
    // The secret grows with the digits that arrive, never with the length that is claimed. A writer can
    // hold it with code that the submission has anyway, where `Vec::extend` would take a tenth of it.
    let (mut secret, mut in_secret) = (Writer::in_memory(), Tally::default());
    while in_secret.length < length {
        let digits = buffer.read(input, length - in_secret.length)?;
        secret.write(digits);
        in_secret.add(digits, digits);
    }
    while !at_end(input)? {
        let mut guess = Tally::default();
        while guess.length < length {
            let digits = buffer.read(input, length - guess.length)?;
            guess.add(digits, &secret.as_bytes()[guess.length..]);
        }
        if guess.counts[0] == guess.length {
            break;
        }
        let counts = guess.counts.iter().zip(&in_secret.counts);
        let shared = counts.map(|(a, b)| a.min(b)).sum();
        Hint::of_padded(guess.agreeing, shared, guess.length - length).write_any(output);
    }
    Ok(())
}

/// What is known of a code so far. The zeros that pad its last block count as digits.
#[derive(Default)]
struct Tally {
    length: usize,
    /// How often each digit occurs.
    counts: [usize; 10],
    /// The number of positions in which the code agrees with the secret.
    agreeing: usize,
}

impl Tally {
    /// Adds one chunk of the code. `secret` starts at the same position as `chunk`.
    #[inline(never)]
    fn add(&mut self, chunk: &[u8], secret: &[u8]) {
        let (mut agreeing, mut nonzero) = (Block::splat(0), [Block::splat(0); 9]);
        for (code, secret) in chunk.chunks_exact(LANES).zip(secret.chunks_exact(LANES)) {
            let code = Block::load(code);
            let n =
                |digit: u8| nonzero[usize::from(digit) - 1].count_equal(code, Block::splat(digit));
            nonzero = [n(1), n(2), n(3), n(4), n(5), n(6), n(7), n(8), n(9)];
            agreeing = agreeing.count_equal(code, Block::load(secret));
        }
        // The zeros are whatever the other digits leave, which saves a comparison for each block.
        let mut zeros = chunk.len();
        for (count, lanes) in self.counts[1..].iter_mut().zip(&nonzero) {
            *count += lanes.sum();
            zeros -= lanes.sum();
        }
        self.counts[0] += zeros;
        self.agreeing += agreeing.sum();
        self.length += chunk.len();
    }
}
