//! The total of each name's amounts, in the order of the input.

use std::collections::HashMap;

fn main() {
    common_io::run(|input, output| {
        let (mut names, mut totals) = (Vec::new(), HashMap::new());
        for _ in 0..input.read::<i64>()? {
            let (name, amount): (String, i64) = input.read()?;
            *totals.entry(name.clone()).or_insert(0) += amount;
            names.push(name);
        }
        for name in names {
            output.line((&name, ' ', totals[&name]));
        }
        Ok(())
    });
}
