//! Seeded inputs. Each starts with its count.

use std::fs::File;
use std::io::{BufWriter, Result, Write};
use std::path::Path;

use testkit::Rng;

#[derive(Clone, Copy)]
pub enum Shape {
    /// 10^6 lines of two numbers up to 10^18.
    Pairs,
    /// 10^7 `i32` in a row, of either sign, with each length from 1 to 10 digits equally likely.
    Integers,
    /// 2 * 10^7 digits in a row.
    Digits,
    /// 10^6 lines of a number between -10^6 and 10^6, with nine decimals.
    Floats,
}

impl Shape {
    /// Writes `scale` times the usual amount.
    pub fn generate(self, path: &Path, scale: usize) -> Result<()> {
        let (count, separator) = match self {
            Shape::Pairs | Shape::Floats => (scale * 1_000_000, b"\n"),
            Shape::Integers => (scale * 10_000_000, b" "),
            Shape::Digits => (scale * 20_000_000, b" "),
        };
        let (mut file, mut rng) = (BufWriter::new(File::create(path)?), Rng::new(1));
        writeln!(file, "{count}")?;
        for index in 1..=count {
            self.write_item(&mut file, &mut rng)?;
            file.write_all(if index < count { separator } else { b"\n" })?;
        }
        // Otherwise the disk would be busy while programs are timed.
        file.into_inner()?.sync_all()
    }

    fn write_item(self, file: &mut impl Write, rng: &mut Rng) -> Result<()> {
        let power = |exponent: usize| 10_usize.pow(exponent as u32);
        let sign = rng.pick(&["", "-"]);
        match self {
            Shape::Pairs => write!(
                file,
                "{} {}",
                rng.range(0..=power(18)),
                rng.range(0..=power(18))
            ),
            Shape::Integers => {
                let length = rng.range(1..=10);
                let most = (power(length) - 1).min(i32::MAX as usize);
                write!(file, "{sign}{}", rng.range(power(length - 1)..=most))
            }
            Shape::Digits => file.write_all(&[rng.pick(b"0123456789")]),
            Shape::Floats => write!(
                file,
                "{sign}{}.{:09}",
                rng.range(0..=999_999),
                rng.range(0..=999_999_999)
            ),
        }
    }
}
