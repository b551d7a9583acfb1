//! Talks to the solution in the judge's place. Only this program sees a case's input.

use testkit::{interactor, Verdict};

fn main() {
    interactor::run(|case, solution| {
        // An example to replace: tells the count, answers each `? i`, and expects `! sum`.
        let n: usize = case.input.read()?;
        let numbers = (0..n).map(|_| case.input.read());
        let numbers: Vec<i64> = numbers.collect::<Result<_, _>>()?;
        interactor::say(n);
        loop {
            match solution.read::<String>()?.as_str() {
                "?" => interactor::say(numbers[solution.read_in(1..=n)? - 1]),
                "!" if solution.read::<i64>()? == numbers.iter().sum() => {
                    return Ok(Verdict::Accept)
                }
                _ => return Ok(Verdict::Reject("no query, and not the sum".into())),
            }
        }
    })
}
