use common_io::Reader;
use testkit::Rng;

use crate::support::{damaged, first_error, streams};

/// The same bits as `str::parse` gives for each type, or an error where it gives one.
fn check(tokens: &[String]) {
    let bits = |value: f64| {
        if value.is_nan() {
            u64::MAX
        } else {
            value.to_bits()
        }
    };
    for mut input in streams(tokens, &mut Rng::new(6)) {
        let bits = |value: f32| bits(value.into());
        for token in tokens {
            let expected = token.parse().ok().map(bits);
            assert_eq!(input.read().ok().map(bits), expected, "{token} as f32");
        }
    }
    for mut input in streams(tokens, &mut Rng::new(6)) {
        for token in tokens {
            let expected = token.parse().ok().map(bits);
            assert_eq!(input.read().ok().map(bits), expected, "{token}");
        }
    }
}

fn check_random(count: usize, mut token: impl FnMut(&mut Rng) -> String) {
    let mut rng = Rng::new(7);
    check(&(0..count).map(|_| token(&mut rng)).collect::<Vec<_>>());
}

fn digits(count: usize, rng: &mut Rng) -> String {
    let alphabet = rng.pick(&[&b"0123456789"[..], b"0123456789", b"09", b"0005"]);
    (0..count).map(|_| char::from(rng.pick(alphabet))).collect()
}

#[test]
fn edges_agree_with_std() {
    let tokens =
        "0 -0 -0.0 +0.5 .5 -.5 5. . - + -. 1..2 1.2.3 e5 1e 1e+ 1E5 1.e5 .e5 1,5 1_0 1f 1d5
        0x10 0X1p3 -0x.8 inf -INF Infinity infinit nan -NaN nan(1) nan() 1e308 1e309 1e-400
        1e99999999999999999999 0e99999999999999999999 1.7976931348623157e308 1.7976931348623159e308
        4.9e-324 2.4703282292062327e-324 2.4703282292062328e-324 2.2250738585072011e-308
        9007199254740992 9007199254740993 9007199254740995 900719925474099.3 9007199254740993.0
        9223372036854775799 9223372036854775808 18446744073709551616 0.000000000000000001
        0.0000000000000000001 1234567890123456.7 -123456789012345.6 1234567890123456x7 １";
    check(
        &tokens
            .split_whitespace()
            .map(String::from)
            .collect::<Vec<_>>(),
    );
}

#[test]
fn decimals_of_every_shape_agree_with_std() {
    check_random(40_000, |rng| {
        let longest = rng.pick(&[3, 9, 12, 24]);
        let [whole, fraction] = [(); 2].map(|()| digits(rng.range(0..=longest), rng));
        let (sign, point) = (
            rng.pick(&["", "", "-", "-", "+"]),
            rng.pick(&[".", ".", ".", ""]),
        );
        let token = format!("{sign}{whole}{point}{fraction}");
        damaged(
            if token.is_empty() { "0".into() } else { token },
            &['.', '-', 'e', '/', ':', 'x', 'é'],
            rng,
        )
    });
}

#[test]
fn an_f32_is_rounded_only_once() {
    // Each is so near the middle between two `f32` that its nearest `f64` is that middle.
    check_random(5000, |rng| {
        let below = f32::from_bits(rng.range(1_f32.to_bits()..8_f32.to_bits()));
        let middle = f64::from_bits(f64::from(below).to_bits() | 1 << 28);
        format!("{middle:.*}", rng.pick(&[15, 16, 17, 18, 30]))
    });
}

#[test]
fn any_value_agrees_with_std_in_any_notation() {
    check_random(6000, |rng| {
        let value = f64::from_bits(rng.bits() >> rng.pick(&[0, 0, 12]));
        match rng.range(0..=2) {
            0 => format!("{value}"),
            1 => format!("{value:e}"),
            _ => format!("{value:.*E}", rng.range(0..=40)),
        }
    });
}

#[test]
fn ties_between_two_floats_and_their_neighbours_agree_with_std() {
    check_random(10_000, |rng| {
        // An odd number of 54 bits is a tie, and stays one when it is halved.
        let (tie, decimals) = (rng.bits() >> 10 | 1 << 53 | 1, rng.range(0..=4));
        let units = tie * 5_u64.pow(decimals as u32) + rng.range(0..=2) as u64 - 1;
        let mut token = units.to_string();
        token.insert(token.len() - decimals, '.');
        token
    });
}

#[test]
fn a_last_digit_far_away_breaks_a_tie() {
    let long = |zeros, last| format!("9007199254740993.{}{last}", "0".repeat(zeros));
    check(&[
        long(800, 0),
        long(800, 1),
        long(100_000, 0),
        long(100_000, 1),
    ]);
}

#[test]
fn errors_quote_the_token() {
    let error = |text| first_error::<f64>(Reader::from_bytes(text));
    assert_eq!(
        error("1.5\n1,5\n"),
        r#"input line 2: expected a number, found "1,5""#
    );
    assert_eq!(
        error("1.5\n"),
        "input line 1: expected a number, found the end of input"
    );
}
