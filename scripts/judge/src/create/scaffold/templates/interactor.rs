//! Talks to the solution in the judge's place. Only this program sees a case's input.

use testkit::interactor;

fn main() {
    interactor::run(|_case, _solution| {
        // Read the secret with `case.input.read()?` and each query with `solution.read()?`, reply
        // with `interactor::say`, and end with `Ok(Verdict::Accept)` or `Ok(Verdict::Reject(why))`.
        Err(concat!(file!(), " is still to be written").into())
    })
}
