//! UVa 10189, Minesweeper.

use common_io::{Reader, Result, Writer};

fn main() {
    common_io::run(solve);
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result {
    for field in 1.. {
        let (rows, columns): (usize, usize) = input.read()?;
        if rows == 0 {
            break;
        }
        let grid: Vec<Vec<u8>> = input.read_vec(rows)?;
        if field > 1 {
            output.line(());
        }
        output.line(("Field #", field, ':'));
        for row in 0..rows {
            for column in 0..columns {
                let near = grid[row.saturating_sub(1)..rows.min(row + 2)]
                    .iter()
                    .flat_map(|line| &line[column.saturating_sub(1)..columns.min(column + 2)]);
                match grid[row][column] {
                    b'*' => output.write('*'),
                    _ => output.write(near.filter(|&&cell| cell == b'*').count()),
                }
            }
            output.line(());
        }
    }
    Ok(())
}
