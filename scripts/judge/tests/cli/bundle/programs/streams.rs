//! Does what its first character says.

use common_io::{AlignRight, Join, Reader, Result, Writer};

fn main() {
    let mut goes_on = true;
    while std::mem::take(&mut goes_on) {
        common_io::run(|input, output| solve(input, output).map(|again| goes_on = again));
    }
}

/// Returns whether to run again.
fn solve(input: &mut Reader, output: &mut Writer) -> Result<bool> {
    match input.fill_buf()?.first() {
        Some(b'f') => loop {
            output.line("flood");
        },
        Some(b'w') => {
            (0..100_000).for_each(|n: u32| output.write(AlignRight(n, 7)));
            output.write(vec![b'x'; 200_000]);
        }
        Some(b'n') => common_io::run(|_, _| Ok(())),
        _ => {
            while let Some(n) = input.try_read::<u32>()? {
                match n {
                    77 => return Ok(true),
                    99 => std::process::exit(9),
                    _ => {}
                }
                // Thirteen panics in the middle of being padded.
                let checked = std::iter::once(n).inspect(|&n| assert!(n != 13));
                output.line(AlignRight(Join(checked, ()), 1));
                if n != 0 {
                    output.flush();
                }
            }
        }
    }
    Ok(false)
}
