//! The sample grader with the plainest strategy: try each flip until the board names the cell.
//! It shares no code with the solution, and made the answers in `testdata/boj20093`.

use std::io;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.trim_start_matches('\u{feff}').split_whitespace();
    let tests: usize = tokens.next().ok_or("no count of scenarios")?.parse()?;
    for test in 1..=tests {
        let cursed: usize = tokens.next().ok_or("a scenario is missing")?.parse()?;
        let coins = tokens.by_ref().take(8).flat_map(str::chars);
        let board: Vec<bool> = coins.map(|coin| coin == '1').collect();
        let solved = (0..board.len()).any(|cell| {
            let mut flipped = board.clone();
            flipped[cell] = !flipped[cell];
            named_cell(&flipped) == cursed
        });
        println!("test #{test}: {}", if solved { "ok" } else { "wrong coin" });
    }
    Ok(())
}

fn named_cell(board: &[bool]) -> usize {
    (0..board.len())
        .filter(|&cell| board[cell])
        .fold(0, |xor, cell| xor ^ cell)
}
