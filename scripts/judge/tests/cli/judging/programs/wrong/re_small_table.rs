//! Looks the answer up in a table that is too small.

fn main() {
    common_io::run(|input, output| {
        let table = Vec::from_iter((0..1000_u64).map(|n| n * (n + 1) / 2));
        output.line(table[input.read::<usize>()?]);
        Ok(())
    });
}
