//! Prints the sum of each line, and passes its errors up.

use std::error::Error;
use std::io::{self, BufRead, Write};
fn main() -> Result<(), Box<dyn Error>> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    for line in io::stdin().lock().lines() {
        let mut sum = 0;
        for word in line?.split_whitespace() {
            sum += word.parse::<i64>()?;
        }
        writeln!(out, "{sum}")?;
    }
    Ok(())
}
