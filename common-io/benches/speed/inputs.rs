//! Seeded inputs. Each starts with its count.

use std::fs::File;
use std::io::{BufWriter, Result, Write};
use std::path::Path;

use testkit::Rng;

const GRID_SIDE: usize = 4000;

#[derive(Clone, Copy)]
pub enum Shape {
    /// 2 * 10^6 lines of two vertices up to 2 * 10^5 and a weight up to 10^9.
    Edges,
    /// 4 * 10^6 lines of two numbers up to 1000.
    SmallPairs,
    /// 10^7 lines of a number up to 10^4.
    SmallNumbers,
    /// 4 * 10^6 lines of 1 to 12 letters.
    Words,
    /// 3 * 10^6 lines, each at random `push` with a number up to 10^5, `pop` or `size`.
    Commands,
    /// 10^7 lines of one digit, with CRLF.
    DigitLines,
    /// A square grid of `#` and `.`. Its width follows its count of rows.
    Grid,
    /// 10^6 lines of two numbers up to 10^18.
    Pairs,
    /// 10^7 `i32` in a row, of either sign, with each length from 1 to 10 digits equally likely.
    Integers,
    /// 2 * 10^7 digits in a row.
    Digits,
    /// 10^6 lines of a number between -10^6 and 10^6, with nine decimals.
    Floats,
    /// 10^7 numbers below 10^6, ten to a line, each as `%8d` prints it.
    Columns,
    /// 4 * 10^6 lines of three digits, such as `1 5 7`, with CRLF. The first is up to 3.
    Queries,
    /// 10^6 lines of two numbers up to 10^5, with a comma between them.
    Commas,
    /// 10^6 lines, each at random `NA` or a number up to 10^5.
    Gaps,
}

impl Shape {
    /// Writes `scale` times the usual amount.
    pub fn generate(self, path: &Path, scale: usize) -> Result<()> {
        let (count, separator) = match self {
            Shape::Edges => (2_000_000, "\n"),
            Shape::SmallPairs | Shape::Words => (4_000_000, "\n"),
            Shape::SmallNumbers => (10_000_000, "\n"),
            Shape::Commands => (3_000_000, "\n"),
            Shape::DigitLines => (10_000_000, "\r\n"),
            Shape::Grid => (GRID_SIDE, "\n"),
            Shape::Pairs | Shape::Floats | Shape::Commas | Shape::Gaps => (1_000_000, "\n"),
            Shape::Integers => (10_000_000, " "),
            Shape::Digits => (20_000_000, " "),
            Shape::Columns => (10_000_000, ""),
            Shape::Queries => (4_000_000, "\r\n"),
        };
        let (mut file, mut rng) = (BufWriter::new(File::create(path)?), Rng::new(1));
        write!(file, "{}", scale * count)?;
        if let Shape::Grid = self {
            write!(file, " {GRID_SIDE}")?;
        }
        let line_end = if separator == "\r\n" { separator } else { "\n" };
        for index in 0..scale * count {
            let starts_line = index == 0 || matches!(self, Shape::Columns) && index % 10 == 0;
            file.write_all(if starts_line { line_end } else { separator }.as_bytes())?;
            self.write_item(&mut file, &mut rng)?;
        }
        file.write_all(line_end.as_bytes())?;
        // Otherwise the disk would be busy while programs are timed.
        file.into_inner()?.sync_all()
    }

    fn write_item(self, file: &mut impl Write, rng: &mut Rng) -> Result<()> {
        let power = |exponent: usize| 10_usize.pow(exponent as u32);
        let sign = rng.pick(&["", "-"]);
        match self {
            Shape::Edges => {
                let [from, to] = [(); 2].map(|()| rng.range(1..=200_000));
                write!(file, "{from} {to} {}", rng.range(1..=power(9)))
            }
            Shape::SmallPairs => write!(file, "{} {}", rng.range(1..=1000), rng.range(1..=1000)),
            Shape::SmallNumbers => write!(file, "{}", rng.range(1..=10_000)),
            Shape::Words => {
                (0..rng.range(1..=12)).try_for_each(|_| file.write_all(&[rng.range(b'a'..=b'z')]))
            }
            Shape::Commands => match rng.pick(&["push", "pop", "size"]) {
                "push" => write!(file, "push {}", rng.range(1..=100_000)),
                command => file.write_all(command.as_bytes()),
            },
            Shape::Grid => (0..GRID_SIDE).try_for_each(|_| file.write_all(&[rng.pick(b"#.")])),
            Shape::Pairs => {
                let [a, b] = [(); 2].map(|()| rng.range(0..=power(18)));
                write!(file, "{a} {b}")
            }
            Shape::Integers => {
                let length = rng.range(1..=10);
                let most = (power(length) - 1).min(i32::MAX as usize);
                write!(file, "{sign}{}", rng.range(power(length - 1)..=most))
            }
            Shape::Digits | Shape::DigitLines => file.write_all(&[rng.pick(b"0123456789")]),
            Shape::Floats => write!(
                file,
                "{sign}{}.{:09}",
                rng.range(0..=999_999),
                rng.range(0..=999_999_999)
            ),
            Shape::Columns => write!(file, "{:8}", rng.range(0..=999_999)),
            Shape::Queries => {
                let [kind, a, b] = [3, 9, 9].map(|most| rng.range(1..=most));
                write!(file, "{kind} {a} {b}")
            }
            Shape::Commas => {
                let [a, b] = [(); 2].map(|()| rng.range(1..=100_000));
                write!(file, "{a},{b}")
            }
            Shape::Gaps => match rng.range(0..=1) {
                0 => file.write_all(b"NA"),
                _ => write!(file, "{}", rng.range(1..=100_000)),
            },
        }
    }
}
