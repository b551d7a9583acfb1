//! Says how high a secret number may be. Answers a guess with 1 if the secret is higher, -1 if it is
//! lower, and 0 if that is it.

use testkit::{interactor, Verdict};

fn main() {
    interactor::run(|case, solution| {
        let (highest, secret): (i32, i32) = (case.input.read()?, case.input.read()?);
        interactor::say(highest);
        for _ in 0..20 {
            let guess = solution.read_in(1..=highest)?;
            interactor::say((secret - guess).signum());
            if guess == secret {
                return Ok(Verdict::Accept);
            }
        }
        Ok(Verdict::Reject("not found in 20 guesses".into()))
    })
}
