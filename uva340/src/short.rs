//! Games whose codes fit one block.

use common_io::{Reader, Result, Writer};

use crate::block::{Block, LANES, TEXT};
use crate::digits::DigitBuffer;
use crate::hint::Hint;

/// Reads a secret of `length` digits, and answers guesses until the game or the input ends.
#[inline(never)]
pub fn play(
    input: &mut Reader,
    output: &mut Writer,
    length: usize,
    histograms: &Histograms,
    buffer: &mut DigitBuffer,
) -> Result {
    // The secret is read only once, so it is not worth a second copy of the fast path.
    let secret = Block::load(buffer.read(input, length)?);
    let in_secret = histograms.of(secret);
    while !input.at_end()? {
        let guess = read(input, length, buffer)?;
        if guess.pairs() == [0; LANES / 2] {
            break;
        }
        let agreeing = Block::splat(0).count_equal(guess, secret).sum();
        let shared = histograms.of(guess).min(in_secret).sum();
        Hint::of_padded(agreeing, shared, LANES - length).write_small(output);
    }
    Ok(())
}

/// Reads `length` digits, padded with zeros. Digits that are not plainly spaced go through
/// `buffer`.
#[inline]
fn read(input: &mut Reader, length: usize, buffer: &mut DigitBuffer) -> Result<Block> {
    if let Some(text) = input.fill_buf()?.get(..TEXT) {
        let block = Block::parse(text).keep_first(length);
        if block.non_digits() == 0 {
            input.consume(2 * length);
            return Ok(block);
        }
    }
    Ok(Block::load(buffer.read(input, length)?))
}

/// The histogram of each pair of digits, indexed by their nibbles: lane `d` counts the digit `d`.
/// It is built at run time, because as a constant it would take half of the submission.
#[repr(align(16))]
pub struct Histograms([[u8; LANES]; 256]);

impl Histograms {
    #[inline]
    pub fn new() -> Histograms {
        let mut table = [[0; LANES]; 256];
        for (pair, counts) in table.iter_mut().enumerate() {
            counts[pair % 16] += 1;
            counts[pair / 16] += 1;
        }
        Histograms(table)
    }

    #[inline]
    fn of(&self, code: Block) -> Block {
        let pairs = code.pairs();
        let of_two = |index: usize| Block::load(&self.0[usize::from(pairs[index])]);
        let of_four = |index: usize| of_two(index).add(of_two(index + 1));
        of_four(0).add(of_four(2)).add(of_four(4).add(of_four(6)))
    }
}
