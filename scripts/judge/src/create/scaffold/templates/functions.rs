/// An example to replace: sums the judge's `n` numbers. `judge/adapter.cpp` calls it.
#[no_mangle]
pub extern "C" fn solve(n: i32, number_at: extern "C" fn(i32) -> i64) -> i64 {
    (0..n).map(|index| number_at(index)).sum()
}

// While this is empty, every command runs the C++ file with `judge/grader.cpp`.
fn main() {}
