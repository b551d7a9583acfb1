//! A stack frame for each number.

fn main() {
    common_io::run(|input, output| {
        output.line(sum(input.read()?));
        Ok(())
    });
}

fn sum(n: u64) -> u64 {
    match n {
        0 => 0,
        _ => n + std::hint::black_box(sum(n - 1)),
    }
}
