//! UVa wants the last line ended too.

fn main() {
    common_io::run(|input, output| {
        let n: u64 = input.read()?;
        output.write(n * (n + 1) / 2);
        Ok(())
    });
}
