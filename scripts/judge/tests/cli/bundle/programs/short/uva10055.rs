//! UVa 10055, Hashmat the Brave Warrior.

use common_io::{Reader, Result, Writer};

fn main() {
    common_io::run(solve);
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result {
    while let Some((a, b)) = input.try_read::<(u64, u64)>()? {
        output.line(a.abs_diff(b));
    }
    Ok(())
}
