//! UVa 10370, Above Average.

use common_io::{Fixed, Reader, Result, Writer};

fn main() {
    common_io::run(solve);
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result {
    for _ in 0..input.read::<u32>()? {
        let count: usize = input.read()?;
        let grades: Vec<i32> = input.read_vec(count)?;
        let total: i32 = grades.iter().sum();
        let above = grades
            .iter()
            .filter(|&&grade| grade * count as i32 > total)
            .count();
        output.line((Fixed(100.0 * above as f64 / count as f64, 3), '%'));
    }
    Ok(())
}
