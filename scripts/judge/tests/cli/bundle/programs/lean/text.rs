//! Formatting with every flag, and parsing floats.

use std::fmt::{Binary, Debug, Display, Formatter, LowerHex, Octal, Result, UpperHex, Write};

use crate::random::Random;

/// Prints `value` with each set of flags, in the format that `kind` names.
macro_rules! with_flags {
    ($value:expr, $random:expr, $kind:literal) => {{
        let (width, precision) = ($random.below(30), $random.pick(&[0, 1, 2, 3, 6, 17, 40]));
        with_flags!(@each $value, width, precision, $kind:
            "" "+" "#" "1$" "<1$" "^+1$" "é>#1$" "01$" "*<+#01$" ".2$" "+01$.2$" "한^1$.2$");
    }};
    (@each $value:expr, $width:expr, $precision:expr, $kind:literal: $($flags:literal)*) => {
        println!(concat!("{1} {2}", $("|{0:", $flags, $kind, "}"),*), $value, $width, $precision)
    };
}

trait Integer: Display + Debug + Binary + Octal + LowerHex + UpperHex {}
impl<T: Display + Debug + Binary + Octal + LowerHex + UpperHex> Integer for T {}

/// Formats itself through the public method that integers use.
struct Roman(bool);

impl Display for Roman {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        formatter.pad_integral(self.0, "№", "XIV")
    }
}

pub fn integers(random: &mut Random) {
    let edges = (0..128).flat_map(|bit| [1 << bit, (1_u128 << bit) - 1, !0 << bit]);
    let tens = (0..39).flat_map(|power| [10_u128.pow(power), 10_u128.pow(power) - 1]);
    let any = Vec::from_iter((0..200).map(|_| {
        (u128::from(random.bits()) << 64 | u128::from(random.bits())) >> random.below(128)
    }));
    for bits in edges.chain(tens).chain(any) {
        macro_rules! as_each {
            ($($integer:ty)*) => { [$(&(bits as $integer) as &dyn Integer),*] };
        }
        for value in as_each!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize) {
            with_flags!(value, random, "");
            match random.below(6) {
                0 => with_flags!(value, random, "b"),
                1 => with_flags!(value, random, "o"),
                2 => with_flags!(value, random, "x"),
                3 => with_flags!(value, random, "X"),
                4 => with_flags!(value, random, "x?"),
                _ => with_flags!(value, random, "?"),
            }
        }
        with_flags!(Roman(bits % 2 == 0), random, "");
        println!("{}", (bits as i64).to_string() + &(bits as u8).to_string());
    }
}

fn any_float(random: &mut Random) -> f64 {
    let nudge = |value: f64, random: &mut Random| {
        f64::from_bits((value.to_bits() + random.below(3) as u64).saturating_sub(1))
    };
    let magnitude = match random.below(8) {
        0 => f64::from_bits(random.bits()),
        1 => f64::from_bits(random.bits() >> random.below(64)),
        2 => f32::from_bits(random.bits() as u32 >> random.below(12)).into(),
        3 => nudge(f64::from_bits((random.below(2048) as u64) << 52), random),
        4 => nudge(10_f64.powi(random.below(44) as i32 - 22), random),
        // These are often exactly halfway between two roundings.
        5 => (random.bits() >> random.below(64)) as f64 / f64::from(1 << random.below(12)),
        6 => random.below(100_000) as f64 / 1000.0,
        _ => random.pick(&[
            0.0,
            f64::NAN,
            f64::INFINITY,
            f64::MAX,
            5e-324,
            1e23,
            0.3,
            9.5,
        ]),
    };
    random.pick(&[magnitude, -magnitude])
}

/// Shows the pieces in which a value is written, since a `BufWriter` flushes between them.
struct Pieces;

impl Write for Pieces {
    fn write_str(&mut self, piece: &str) -> Result {
        print!("{piece}{}", if piece.is_empty() { "" } else { "|" });
        Ok(())
    }
}

pub fn floats(random: &mut Random) {
    for round in 0..30_000 {
        let double = any_float(random);
        let single = double as f32;
        println!("{double} {double:?} {single} {single:?} {double:.0} {single:.2}");
        if round % 20 == 0 {
            with_flags!(double, random, "");
            with_flags!(single, random, "?");
            println!("{double:.*} {double:e} {single:.3E}", random.below(1200));
        }
    }
    for value in [0.0, 0.05, 0.5, 9.0, -90.0, 9.636, 1200.0, 1e15] {
        writeln!(Pieces, "{value} {value:?} {value:.0} {value:.3}").unwrap();
    }
    for exponent in 0..256 {
        println!("{:?}", f32::from_bits(exponent << 23));
    }
}

pub fn strings(random: &mut Random) {
    let characters = [
        'a',
        ' ',
        '\n',
        '\u{7f}',
        '\u{80}',
        'é',
        '\u{7ff}',
        '\u{800}',
        '한',
        '\u{ffff}',
        '\u{10000}',
        char::MAX,
    ];
    for _ in 0..1000 {
        let text = String::from_iter((0..random.below(12)).map(|_| random.pick(&characters)));
        with_flags!(text, random, "");
        with_flags!(random.pick(&characters), random, "");
        with_flags!(random.below(2) == 0, random, "");
        with_flags!(Some((text.len(), ())), random, "?");
    }
}

pub fn parsing(random: &mut Random) {
    let pieces = [
        "0",
        "1",
        "5",
        "9",
        "00",
        "12345678",
        "4999999999999999",
        ".",
        ".",
        "e",
        "E",
        "e-",
        "e3",
        "-",
        "+",
        " ",
        "\t",
        "\0",
        "_",
        ",",
        "x",
        "0x",
        "p",
        "inf",
        "Infinity",
        "inity",
        "nan",
        "NaN",
        "(",
        ")",
        "٣",
    ];
    for _ in 0..60_000 {
        let text = match random.below(8) {
            0 => any_float(random).to_string(),
            1 => format!("{:.*e}", random.below(30), any_float(random)),
            2 => format!("{:.*}", random.below(12), any_float(random)),
            // These lie on or beside the midpoint of two floats.
            3 => {
                let midpoint = random.pick(&[1 << 24, 1 << 53]) + 2 * random.below(99) + 1;
                format!("{midpoint}.{:01$}", random.below(2), random.below(13))
            }
            4 => {
                let width = 1 + random.below(20);
                let mut digits = format!("{:0width$}", random.bits() >> random.below(64));
                digits.insert(random.below(digits.len() + 1), '.');
                digits
            }
            _ => String::from_iter((0..random.below(5)).map(|_| random.pick(&pieces))),
        };
        let double = text.parse().map(f64::to_bits);
        let single = text.parse().map(f32::to_bits);
        println!("{text:?} {double:?} {single:?} {:?}", text.parse::<i32>());
    }
}
