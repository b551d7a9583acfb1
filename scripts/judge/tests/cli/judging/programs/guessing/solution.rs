//! Finds the interactor's number by halving.

fn main() {
    common_io::run(|input, output| {
        let (mut low, mut high) = (1, input.read::<i32>()?);
        loop {
            let guess = (low + high) / 2;
            output.line(guess);
            output.flush();
            match input.read()? {
                0 => return Ok(()),
                1 => low = guess + 1,
                _ => high = guess - 1,
            }
        }
    });
}
