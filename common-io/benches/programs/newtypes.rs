//! Prints the total distance between the numbers of each pair `a,b`, which have a type of their own.

use common_io::{Readable, Reader, Result};

struct Place(u64);

impl Readable for Place {
    fn read_from(input: &mut Reader) -> Result<Place> {
        input.read().map(Place)
    }
}

fn main() {
    common_io::run(|input, output| {
        let mut total = 0;
        for _ in 0..input.read::<usize>()? {
            let (Place(a), Place(b)) = input.scan("{},{}")?;
            total += a.abs_diff(b);
        }
        output.line(total);
        Ok(())
    });
}
