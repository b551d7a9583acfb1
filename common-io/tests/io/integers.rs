use std::fmt::Debug;
use std::io;
use std::str::FromStr;

use common_io::{Readable, Reader};
use testkit::{Rng, Trickle};

use crate::support::{all, damaged, first_error, streams};

fn token(rng: &mut Rng) -> String {
    let near =
        |edge: u128, rng: &mut Rng| edge.wrapping_add(rng.range(0..=2) as u128).wrapping_sub(1);
    let magnitude = match rng.range(0..=3) {
        0 => near(
            2 << rng.pick(&[0, 6, 7, 14, 15, 30, 31, 62, 63, 126, 127]),
            rng,
        ),
        1 => near(10_u128.pow(rng.range(0..=38) as u32), rng),
        2 => u128::from(u64::MAX) + rng.range(0..=40_000) as u128 - 20_000,
        _ => (u128::from(rng.bits()) << 64 | u128::from(rng.bits())) >> rng.range(0..=127),
    };
    let (sign, zeros) = (
        rng.pick(&["", "", "-", "+"]),
        rng.pick(&[0, 0, 0, 1, 9, 70]),
    );
    let token = format!("{sign}{}{magnitude}", "0".repeat(zeros));
    damaged(token, &['x', '/', ':', '-', '+', '.', '7', 'ÿ'], rng)
}

#[test]
fn every_type_agrees_with_std() {
    fn check<T: Readable + FromStr + PartialEq + Debug>(tokens: &[String], rng: &mut Rng) {
        for mut input in streams(tokens, rng) {
            for token in tokens {
                assert_eq!(input.read::<T>().ok(), token.parse().ok(), "{token}");
            }
        }
    }
    let rng = &mut Rng::new(3);
    let mut tokens: Vec<String> = (0..5000).map(|_| token(rng)).collect();
    tokens.extend(["-", "+", "-0", "+0", "+-1", "007"].map(String::from));
    macro_rules! check {
        ($($type:ty)*) => { $(check::<$type>(&tokens, rng);)* };
    }
    check!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
}

#[test]
fn runs_of_digits_end_wherever_something_else_comes() {
    let mut rng = Rng::new(5);
    for seed in 0..150 {
        let (count, rarity) = (
            rng.pick(&[9, 200, 5000, 40_000]),
            rng.pick(&[20, 900, 90_000]),
        );
        let (mut text, mut values) = (String::new(), Vec::new());
        for _ in 0..count {
            let is_odd = rng.range(1..=rarity) == 1;
            let value = if is_odd {
                rng.pick(&[-3, 10, 7])
            } else {
                rng.range(0..=9) as i8
            };
            text += &format!(
                "{value}{}",
                if is_odd {
                    rng.pick(&[" ", "\r\n"])
                } else {
                    " "
                }
            );
            values.push(value);
        }
        let chunk = rng.pick(&[50, 5000, 100_000]);
        let reader = || Reader::new(Trickle::new(text.trim_end(), chunk, seed));
        assert_eq!(all::<i8>(reader()), values);

        let (mut input, split) = (reader(), rng.range(0..=count));
        assert_eq!(input.read_vec::<i8>(split).unwrap(), values[..split]);
        assert_eq!(
            input.read_vec::<i8>(count - split).unwrap(),
            values[split..]
        );
        assert!(input.at_end().unwrap());
    }
}

#[test]
fn a_stray_byte_in_a_run_of_digits_is_an_error() {
    for place in 0..80 {
        for stray in ["/", ":", "x"] {
            let text = format!("{}{stray}\n{}", "1\n".repeat(place), "1\n".repeat(80));
            let error = format!(
                "input line {}: expected an integer, found \"{stray}\"",
                place + 1
            );
            assert_eq!(first_error::<u8>(Reader::from_bytes(&text)), error);
            let in_bulk = Reader::from_bytes(&text).read_vec::<u8>(100);
            assert_eq!(in_bulk.unwrap_err().to_string(), error);
        }
    }
}

#[test]
fn errors_tell_a_bad_token_from_one_out_of_range() {
    for (token, wanted) in [
        ("-", "an integer"),
        ("--1", "an integer"),
        ("x1", "an integer"),
        ("1x2", "an integer"),
        ("1-1", "an integer"),
        ("-1", "an integer that fits u32"),
        ("4294967296", "an integer that fits u32"),
        ("99999999999999999999999", "an integer that fits u32"),
    ] {
        assert_eq!(
            first_error::<u32>(Reader::from_bytes(format!("1\n{token}\n"))),
            format!("input line 2: expected {wanted}, found \"{token}\"")
        );
    }
}

#[test]
fn an_integer_may_have_anything_under_64_kib() {
    for before in ["", "\u{feff}", "1 "] {
        let read = |length: usize| {
            let mut input = Reader::from_bytes(format!("{before}{}7 ", "0".repeat(length - 1)));
            input
                .read_vec::<u8>(1 + before.matches('1').count())
                .ok()?
                .pop()
        };
        assert_eq!([65_535, 65_536].map(read), [Some(7), None]);
    }
}

#[test]
fn an_endless_integer_is_refused_at_once() {
    assert_eq!(
        first_error::<u8>(Reader::new(io::repeat(b'0'))),
        format!(
            "input line 1: expected an integer that fits u8, found \"{}...\"",
            "0".repeat(40)
        )
    );
}
