//! Prints each float with six decimals.

use common_io::Fixed;

fn main() {
    common_io::run(|input, output| {
        for _ in 0..input.read::<usize>()? {
            output.line(Fixed(input.read()?, 6));
        }
        Ok(())
    });
}
