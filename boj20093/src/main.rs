//! BOJ 20093, Coins (IOI 2017 practice).
//!
//! One player sees 64 coins and a cursed cell, and must flip at least one coin. The other sees only
//! the coins that result, and must name the cell.
//!
//! Let a board stand for the XOR of the cells that hold a 1. Flipping cell `i` changes that number
//! by XOR with `i`, so one flip turns it into any cell at all, which solves every subtask.
//!
//! The submission is [`strategy`] behind the two C++ functions of `judge/adapter.cpp`. This binary
//! is the task's sample grader, and can also play either player alone:
//!
//! | Input | Output, a line for each scenario |
//! |---|---|
//! | T, then T times a cell and eight rows | `test #1: ok` |
//! | `flip`, then the same | the cells to flip |
//! | `find`, T, then T times eight rows | the cursed cell |

mod strategy;

use common_io::{Reader, Result, Writer};

use strategy::{cell_to_flip, cursed_cell};

const CELLS: u32 = 64;

enum Role {
    SampleGrader,
    FirstPlayer,
    SecondPlayer,
}

fn main() {
    common_io::run(solve);
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result {
    let role = read_role(input)?;
    for test in 1..=input.read::<u32>()? {
        if input.at_end()? {
            return Err(input.error(("the input ends before scenario ", test)));
        }
        match role {
            Role::SampleGrader => {
                let (cursed, board) = (read_cell(input)?, read_board(input)?);
                output.line(("test #", test, ": ", grade(board, cursed)));
            }
            Role::FirstPlayer => {
                let (cursed, board) = (read_cell(input)?, read_board(input)?);
                output.line(cell_to_flip(board, cursed));
            }
            Role::SecondPlayer => output.line(cursed_cell(read_board(input)?)),
        }
    }
    Ok(())
}

/// The sample grader's verdict. Its `0 turn overs` cannot arise: the strategy's type is one cell.
fn grade(board: u64, cursed: u32) -> &'static str {
    match cell_to_flip(board, cursed) {
        CELLS.. => "cell number out of range",
        flip if cursed_cell(board ^ 1 << flip) == cursed => "ok",
        _ => "wrong coin",
    }
}

fn read_role(input: &mut Reader) -> Result<Role> {
    if input.at_end()? || !input.fill_buf()?[0].is_ascii_alphabetic() {
        return Ok(Role::SampleGrader);
    }
    match input.token()? {
        b"flip" => Ok(Role::FirstPlayer),
        b"find" => Ok(Role::SecondPlayer),
        _ => Err(input.expected("a count of scenarios, `flip` or `find`")),
    }
}

fn read_cell(input: &mut Reader) -> Result<u32> {
    match u32::try_from(input.read::<i64>()?) {
        Ok(cell) if cell < CELLS => Ok(cell),
        _ => Err(input.expected("a cell from 0 to 63")),
    }
}

fn read_board(input: &mut Reader) -> Result<u64> {
    let mut rows = [0; 8];
    for row in &mut rows {
        let coins = input.try_token()?.and_then(parse_row);
        *row = coins.ok_or_else(|| input.expected("a row of eight binary digits"))?;
    }
    Ok(u64::from_le_bytes(rows))
}

/// Reads eight binary digits as a byte, with the first of them lowest.
fn parse_row(text: &[u8]) -> Option<u8> {
    let is_row = text.len() == 8 && text.iter().all(|coin| b"01".contains(coin));
    is_row.then(|| text.iter().rfold(0, |row, coin| row << 1 | (coin - b'0')))
}

#[cfg(test)]
mod tests;
