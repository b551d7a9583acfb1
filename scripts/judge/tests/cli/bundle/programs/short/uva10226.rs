//! UVa 10226, Hardwood Species.

use std::collections::BTreeMap;

use common_io::{Fixed, Reader, Result, Writer};

fn main() {
    common_io::run(solve);
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result {
    let cases: usize = input.read()?;
    input.line()?;
    for case in 0..cases {
        let mut counts = BTreeMap::<Vec<u8>, u32>::new();
        let mut total = 0;
        while let Some(name) = input.line()?.filter(|name| !name.is_empty()) {
            *counts.entry(name.to_vec()).or_default() += 1;
            total += 1;
        }
        if case > 0 {
            output.line(());
        }
        for (name, &count) in &counts {
            output.line((
                name,
                ' ',
                Fixed(100.0 * f64::from(count) / f64::from(total), 4),
            ));
        }
    }
    Ok(())
}
