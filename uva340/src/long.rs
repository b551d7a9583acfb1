//! Games of any length, and rows in any spacing.

use common_io::{Reader, Result, Writer};

use crate::block::{Block, LANES, TEXT};
use crate::hint::Hint;

/// Room for two codes, kept from game to game.
#[derive(Default)]
pub struct LongGame {
    secret: Row,
    guess: Row,
}

impl LongGame {
    /// Reads a secret of `length` digits, and answers guesses until the game or the input ends.
    #[inline(never)]
    pub fn play(&mut self, input: &mut Reader, output: &mut Writer, length: usize) -> Result {
        let secret = self.secret.read(input, length)?;
        let in_secret = Tally::new(secret, secret).counts;
        while !input.at_end()? {
            let guess = self.guess.read(input, length)?;
            let Tally { counts, agreeing } = Tally::new(guess, secret);
            if counts[0] == guess.len() {
                break;
            }
            let shared = counts.iter().zip(&in_secret).map(|(a, b)| a.min(b)).sum();
            output.write(Hint::of_padded(agreeing, shared, guess.len() - length));
        }
        Ok(())
    }
}

/// Room for one code. It grows with the digits that arrive, never with the length that is claimed.
#[derive(Default)]
pub struct Row {
    digits: Vec<u8>,
}

impl Row {
    /// Reads `length` digits, and gives them filled up with zeros to whole blocks.
    #[inline(never)]
    pub fn read(&mut self, input: &mut Reader, length: usize) -> Result<&[u8]> {
        let mut done = 0;
        while done < length {
            input.at_end()?;
            let text = input.fill_buf()?;
            let wanted = (length - done).min(text.len() / 2);
            let end = done + wanted + LANES;
            if self.digits.len() < end + LANES {
                self.digits.resize(end + LANES, 0);
            }
            let room = &mut self.digits[done..end];
            let count = parse_plain_digits(text, room).min(wanted);
            input.consume(2 * count);
            done += count;
            if count == 0 {
                // The last few digits of the buffer, another spelling such as `07`, or an error.
                room[0] = read_number(input, 9, "a digit")? as u8;
                done += 1;
            }
        }
        let padded = &mut self.digits[..length + LANES];
        padded[length..].fill(0);
        Ok(&padded[..(length + LANES - 1) / LANES * LANES])
    }
}

/// Reads a number from 0 to `most`. The parser is inlined only here, to keep the submission small.
#[inline(never)]
pub fn read_number(input: &mut Reader, most: usize, what: &str) -> Result<usize> {
    match usize::try_from(input.read::<i64>()?) {
        Ok(number) if number <= most => Ok(number),
        _ => Err(input.expected(what)),
    }
}

/// Parses whole blocks for as long as each digit is followed by one blank. Gives the count of digits.
#[inline]
fn parse_plain_digits(text: &[u8], digits: &mut [u8]) -> usize {
    let mut count = 0;
    for (text, digits) in text.chunks_exact(TEXT).zip(digits.chunks_exact_mut(LANES)) {
        let block = Block::parse(text);
        digits.copy_from_slice(&block.to_array());
        if block.non_digits() != 0 {
            return count + block.non_digits().trailing_zeros() as usize;
        }
        count += LANES;
    }
    count
}

/// How often a code holds each digit, and in how many places it agrees with another.
struct Tally {
    counts: [usize; 10],
    agreeing: usize,
}

impl Tally {
    #[inline(never)]
    fn new(code: &[u8], other: &[u8]) -> Tally {
        // A lane is a byte, so it can count through 255 blocks.
        const STRETCH: usize = 255 * LANES;
        // Zeros are whatever the other digits leave, so their slot counts agreement instead.
        let mut totals = [0; 10];
        for (code, other) in code.chunks(STRETCH).zip(other.chunks(STRETCH)) {
            let mut lanes = [Block::splat(0); 10];
            for (code, other) in code.chunks_exact(LANES).zip(other.chunks_exact(LANES)) {
                let block = Block::load(code);
                lanes[0] = lanes[0].count_equal(block, Block::load(other));
                for (lanes, digit) in lanes[1..].iter_mut().zip(1..10) {
                    *lanes = lanes.count_equal(block, Block::splat(digit));
                }
            }
            for (total, lanes) in totals.iter_mut().zip(lanes) {
                *total += lanes.sum();
            }
        }
        let agreeing = totals[0];
        totals[0] = code.len() - totals[1..].iter().sum::<usize>();
        Tally {
            counts: totals,
            agreeing,
        }
    }
}
