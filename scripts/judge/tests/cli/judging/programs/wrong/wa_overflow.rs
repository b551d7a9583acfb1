//! The product needs 64 bits.

fn main() {
    common_io::run(|input, output| {
        let n: u32 = input.read()?;
        output.line(n * (n + 1) / 2);
        Ok(())
    });
}
