//! Four billion additions, which the optimiser is kept from seeing through.

fn main() {
    common_io::run(|input, output| {
        output.line(
            (1..=input.read()?)
                .map(std::hint::black_box::<u64>)
                .sum::<u64>(),
        );
        Ok(())
    });
}
