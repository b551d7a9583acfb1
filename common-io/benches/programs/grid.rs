//! Prints the number of walls in a grid, which it reads a cell at a time.

fn main() {
    common_io::run(|input, output| {
        let (rows, columns): (usize, usize) = input.read()?;
        let mut walls = 0;
        for _ in 0..rows * columns {
            walls += usize::from(input.read::<char>()? == '#');
        }
        output.line(walls);
        Ok(())
    });
}
