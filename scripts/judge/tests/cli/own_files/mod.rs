//! Solutions that were not made for this tool: loose files, and the binaries of a package.

mod comments;
mod loose;
mod packages;

use crate::support::{Fixture, SUM_ON_STD};

/// A folder with a solution that sums two numbers in `file`, and a case for it in `cases`.
fn with_solution(name: &str, file: &str, cases: &str) -> Fixture {
    let fixture = Fixture::outside_any_workspace(name);
    fixture.write(file, SUM_ON_STD);
    fixture.write(&format!("{cases}/one.in"), "1 2\n");
    fixture.write(&format!("{cases}/one.out"), "3\n");
    fixture
}
