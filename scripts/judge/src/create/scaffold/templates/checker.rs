//! Decides whether an output is right, in place of a comparison with `case.answer`.

use testkit::{checker, Verdict};

fn main() {
    checker::run(|case, output| {
        // An example to replace: the output must be the sum of the input's numbers.
        let mut sum = 0;
        for _ in 0..case.input.read::<usize>()? {
            sum += case.input.read::<i128>()?;
        }
        Ok(match output.read::<i128>()? {
            found if found == sum => Verdict::Accept,
            found => Verdict::Reject(format!("the sum is {sum}, not {found}")),
        })
    })
}
