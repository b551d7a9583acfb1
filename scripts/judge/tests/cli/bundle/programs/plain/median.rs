//! Prints the whole part of the median of a line of floats.

fn main() -> std::io::Result<()> {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line)?;
    let mut values: Vec<f64> = line.split_whitespace().flat_map(str::parse).collect();
    values.sort_by(f64::total_cmp);
    println!("{}", values[values.len() / 2] as i64);
    Ok(())
}
