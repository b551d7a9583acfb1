//! Games whose codes take several blocks.

use common_io::{Reader, Result, Writer};

use crate::block::{Block, LANES};
use crate::digits::{at_end, Room};
use crate::hint::Hint;

/// Reads a secret of `length` digits, and answers guesses until the game or the input ends.
pub fn play(input: &mut Reader, output: &mut Writer, length: usize, room: &mut Room) -> Result {
    let mut secret = Vec::new();
    let mut in_secret = None;
    loop {
        let (mut counts, mut done) = ([0; 10], 0);
        while done < length {
            let digits = room.read(input, length - done)?;
            if in_secret.is_none() {
                store(&mut secret, done, digits);
            }
            for (count, lanes) in counts.iter_mut().zip(&tally(digits, &secret[done..])) {
                *count += lanes.sum();
            }
            done += digits.len();
        }
        let agreeing = counts[0];
        counts[0] = done - counts[1..].iter().sum::<usize>();

        match &in_secret {
            None => in_secret = Some(counts),
            Some(_) if counts[0] == done => return Ok(()),
            Some(in_secret) => {
                let shared = counts.iter().zip(in_secret).map(|(a, b)| a.min(b)).sum();
                Hint::of_padded(agreeing, shared, done - length).write_any(output);
            }
        }
        if at_end(input)? {
            return Ok(());
        }
    }
}

/// Puts `digits` at `start`. The secret grows with the digits that arrive, never with the length that
/// is claimed. It does so by hand, because `Vec::extend` would take a tenth of the submission.
fn store(secret: &mut Vec<u8>, start: usize, digits: &[u8]) {
    let end = start + digits.len();
    if secret.len() < end {
        let mut larger = vec![0; end + secret.len()];
        larger[..secret.len()].copy_from_slice(secret);
        *secret = larger;
    }
    secret[start..end].copy_from_slice(digits);
}

/// Blocks 1 to 9 count those digits. Zeros are whatever they leave, which frees block 0 to count the
/// places where `code` agrees with `secret`.
#[inline(never)]
fn tally(code: &[u8], secret: &[u8]) -> [Block; 10] {
    let mut lanes = [Block::splat(0); 10];
    for (code, secret) in code.chunks_exact(LANES).zip(secret.chunks_exact(LANES)) {
        let block = Block::load(code);
        let digit = |digit: u8| lanes[usize::from(digit)].count_equal(block, Block::splat(digit));
        let agreeing = lanes[0].count_equal(block, Block::load(secret));
        lanes = [
            agreeing,
            digit(1),
            digit(2),
            digit(3),
            digit(4),
            digit(5),
            digit(6),
            digit(7),
            digit(8),
            digit(9),
        ];
    }
    lanes
}
