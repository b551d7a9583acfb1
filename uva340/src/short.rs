//! Games whose codes fit one block.

use common_io::{Reader, Result, Writer};

use crate::block::{Block, LANES, TEXT};
use crate::hint::Hint;
use crate::long::Row;

pub struct ShortGame {
    /// The histogram of two digits, indexed by their nibbles: lane `d` counts the digit `d`.
    /// It is built at run time because a constant would take half of the submission.
    pair_counts: [Block; 256],
    /// For rows that are not plainly spaced.
    row: Row,
}

impl ShortGame {
    #[inline]
    pub fn new() -> ShortGame {
        let zero = Block::splat(0);
        let mut pair_counts = [zero; 256];
        for (pair, counts) in (0..=255).zip(&mut pair_counts) {
            *counts = zero
                .count_equal(Block::lane_numbers(), Block::splat(pair & 15))
                .count_equal(Block::lane_numbers(), Block::splat(pair >> 4));
        }
        ShortGame {
            pair_counts,
            row: Row::default(),
        }
    }

    /// Reads a secret of `length` digits, and answers guesses until the game or the input ends.
    #[inline]
    pub fn play(&mut self, input: &mut Reader, output: &mut Writer, length: usize) -> Result {
        let secret = self.read(input, length)?;
        let in_secret = self.counts(secret);
        while !input.at_end()? {
            let guess = self.read(input, length)?;
            if guess.pairs() == [0; 8] {
                break;
            }
            let agreeing = Block::splat(0).count_equal(guess, secret).sum();
            let shared = self.counts(guess).min(in_secret).sum();
            output.write(Hint::of_padded(agreeing, shared, LANES - length));
        }
        Ok(())
    }

    /// Reads `length` digits, filled up with zeros.
    #[inline(always)]
    fn read(&mut self, input: &mut Reader, length: usize) -> Result<Block> {
        if let Some(text) = input.fill_buf()?.get(..TEXT) {
            let block = Block::parse(text).keep_first(length);
            if block.non_digits() == 0 {
                input.consume(2 * length);
                return Ok(block);
            }
        }
        Ok(Block::load(self.row.read(input, length)?))
    }

    #[inline(always)]
    fn counts(&self, code: Block) -> Block {
        let counts = code.pairs().map(|pair| self.pair_counts[usize::from(pair)]);
        counts.into_iter().fold(Block::splat(0), Block::add)
    }
}
