//! Does what its first character says.

use common_io::{AlignRight, Join};

fn main() {
    common_io::run(|input, output| match input.fill_buf()?.first() {
        Some(b'f') => loop {
            output.line("flood");
        },
        Some(b'w') => {
            (0..100_000).for_each(|n: u32| output.write(AlignRight(n, 7)));
            output.write(vec![b'x'; 200_000]);
            Ok(())
        }
        _ => {
            while let Some(n) = input.try_read::<u32>()? {
                // Thirteen panics in the middle of being padded.
                let checked = std::iter::once(n).inspect(|&n| assert!(n != 13));
                output.line(AlignRight(Join(checked, ()), 1));
                if n != 0 {
                    output.flush();
                }
            }
            Ok(())
        }
    });
}
