//! Reads digits in any spacing.

use common_io::{Reader, Result};

use crate::block::{Block, LANES, TEXT};

/// The most digits that are read at once. A lane is a byte, so it can count through 255 blocks.
pub const MAX_CHUNK: usize = 255 * LANES;
/// No number is spelled with this many bytes.
const MAX_NUMBER_LENGTH: usize = 1000;

/// Holds a chunk of digits, with room for a block that is stored past their end.
pub struct DigitBuffer([u8; MAX_CHUNK + LANES]);

impl DigitBuffer {
    pub fn new() -> DigitBuffer {
        DigitBuffer([0; MAX_CHUNK + LANES])
    }

    /// Reads `count` digits, or [`MAX_CHUNK`] if that is less, and pads their last block with
    /// zeros.
    #[inline(never)]
    pub fn read(&mut self, input: &mut Reader, count: usize) -> Result<&[u8]> {
        let count = count.min(MAX_CHUNK);
        let mut done = 0;
        while done < count {
            let free = &mut self.0[done..count + LANES - 1];
            let mut parsed = parse_plain_digits(next_text(input)?, free).min(count - done);
            input.consume(2 * parsed);
            if parsed == 0 {
                // The next token is near the end of the input's buffer, is spelled like `07`, or is
                // wrong.
                self.0[done] = read_number(input, 9, "a digit")? as u8;
                parsed = 1;
            }
            done += parsed;
        }
        self.0[count..count + LANES].copy_from_slice(&[0; LANES]);
        Ok(&self.0[..(count + LANES - 1) / LANES * LANES])
    }
}

/// The buffered input from the next token on, which is empty at the end. This is compiled once for all
/// callers outside the inner loops.
#[inline(never)]
fn next_text(input: &mut Reader) -> Result<&[u8]> {
    input.at_end()?;
    input.fill_buf()
}

/// [`Reader::at_end`], without another copy of its code. The submission has no room for three more.
pub fn at_end(input: &mut Reader) -> Result<bool> {
    Ok(next_text(input)?.is_empty())
}

/// Reads a number from 0 to `max`. `what` names it in an error. Few numbers come this way, and
/// `Reader::read` would take a sixth of the submission to be fast at them.
#[inline(never)]
pub fn read_number(input: &mut Reader, max: usize, what: &str) -> Result<usize> {
    let text = next_text(input)?;
    let token = text.split(|&byte| byte <= b' ').next().unwrap_or_default();
    let (length, number) = (token.len(), parse_number(token));
    // A much longer token could go on past the buffer.
    let number = number.filter(|&number| number <= max && length < MAX_NUMBER_LENGTH);
    input.consume(length);
    number.ok_or_else(|| input.expected(what))
}

fn parse_number(token: &[u8]) -> Option<usize> {
    let ([b'+', digits @ ..] | digits) = token;
    let mut number = 0_usize;
    for &byte in digits {
        let digit = char::from(byte).to_digit(10)?;
        number = number.checked_mul(10)?.checked_add(digit as usize)?;
    }
    (!digits.is_empty()).then_some(number)
}

/// Parses whole blocks while each digit is followed by one blank. Returns the count of digits.
#[inline(never)]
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
