use std::fmt::Debug;
use std::io::{self, Read};

use common_io::{Readable, Reader};
use testkit::{Rng, Trickle};

fn all<T: Readable>(mut input: Reader) -> Vec<T> {
    std::iter::from_fn(|| input.try_read().unwrap()).collect()
}

fn first_error<T: Readable>(mut input: Reader) -> String {
    loop {
        if let Err(error) = input.read::<T>() {
            return error.to_string();
        }
    }
}

/// A source that fails where a pipe would block.
struct Stalled;

impl Read for Stalled {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(io::ErrorKind::Other, "stalled"))
    }
}

#[test]
fn integers_agree_with_std() {
    fn check<T: Readable + TryFrom<i128> + PartialEq + Debug>(token: &str) {
        let expected = token.parse::<i128>().ok().and_then(|n| T::try_from(n).ok());
        assert_eq!(
            Reader::from_bytes(token).read::<T>().ok(),
            expected,
            "{token}"
        );
    }
    let mut rng = Rng::new(3);
    for _ in 0..4000 {
        let magnitude = match rng.range(0..=2) {
            0 => (1_u128 << rng.pick(&[1, 7, 8, 31, 32, 63, 64])) + rng.range(0..=2) as u128 - 1,
            1 => 10_u128.pow(rng.range(0..=25) as u32) - rng.range(0..=1) as u128,
            _ => u128::from(rng.bits()) << 4 >> rng.range(0..=67),
        };
        let (sign, zeros) = (rng.pick(&["", "", "-", "+"]), rng.pick(&[0, 0, 1, 9, 30]));
        let mut token = format!("{sign}{}{magnitude}", "0".repeat(zeros));
        if rng.range(1..=5) == 1 {
            token.insert(
                rng.range(0..=token.len()),
                rng.pick(&['x', '/', ':', '-', '.', 'ÿ']),
            );
        }
        check::<i8>(&token);
        check::<u8>(&token);
        check::<i32>(&token);
        check::<u32>(&token);
        check::<i64>(&token);
        check::<u64>(&token);
    }
}

#[test]
fn chunk_boundaries_change_neither_values_nor_line_numbers() {
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let count = rng.pick(&[0, 30, 12_000]);
        let values: Vec<i64> = (0..count)
            .map(|_| rng.bits() as i64 >> rng.range(0..=63))
            .collect();
        let gaps = [" ", "\n", "\r\n", "\t", " \n\n "];
        let text: String = values
            .iter()
            .map(|n| n.to_string() + rng.pick(&gaps))
            .collect();
        let chunk = rng.pick(&[1, 7, 5000, 100_000]);
        let reader = |text: String| Reader::new(Trickle::new(text, chunk, seed));

        assert_eq!(all::<i64>(reader(format!("\u{feff}{text}"))), values);
        let tokens: Vec<&str> = text.split_whitespace().collect();
        assert_eq!(all::<String>(reader(text.clone())), tokens);

        let line = text.matches('\n').count() + 1;
        assert_eq!(
            first_error::<i64>(reader(format!("{text}1x2\n"))),
            format!("input line {line}: expected an integer, found \"1x2\"")
        );
        let line = text.trim_end().matches('\n').count() + 1;
        assert_eq!(
            first_error::<i64>(reader(text)),
            format!("input line {line}: expected an integer, found the end of input")
        );
    }
}

#[test]
fn the_last_token_needs_no_line_break_at_any_file_size() {
    for size in [2, 4096, 65_535, 65_536, 65_537, 131_072] {
        assert_eq!(
            all::<u8>(Reader::from_bytes(" ".repeat(size - 2) + "42")),
            [42]
        );
    }
}

#[test]
fn a_file_saved_on_windows_reads_like_a_clean_one() {
    assert_eq!(
        all::<u8>(Reader::from_bytes("\u{feff}4\r\n\r\n \t5\x1a")),
        [4, 5]
    );
    assert_eq!(all::<u8>(Reader::from_bytes("\u{feff}")), []);
    for text in ["", "x"] {
        let error = |mark| first_error::<u8>(Reader::from_bytes(format!("{mark}{text}")));
        assert_eq!(error("\u{feff}"), error(""));
    }
}

#[test]
fn utf_16_is_named() {
    for text in [
        &b"\xff\xfe1\x002\0"[..],
        b"\xfe\xff\x001\x002",
        b"1\x002\0",
        b"\x001\x002",
    ] {
        for chunk in [1, 100] {
            let error = first_error::<u8>(Reader::new(Trickle::new(text, chunk, 0)));
            assert_eq!(error, "input line 1: this is UTF-16; save it as UTF-8");
        }
    }
}

#[test]
fn a_finished_token_does_not_wait_for_more_input() {
    let mut input = Reader::new(b"21\nword\n".chain(Stalled));
    assert_eq!(input.read::<u8>().unwrap(), 21);
    assert_eq!(input.token().unwrap(), b"word");
    assert_eq!(first_error::<u8>(input), "cannot read input: stalled");
}

#[test]
fn errors_tell_a_bad_token_from_one_out_of_range() {
    for (token, wanted) in [
        ("-", "an integer"),
        ("--1", "an integer"),
        ("x1", "an integer"),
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
fn half_a_tuple_is_an_error() {
    let error = Reader::from_bytes("1\n")
        .try_read::<(u8, u8)>()
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "input line 1: expected an integer, found the end of input"
    );
}

#[test]
fn a_string_must_be_utf_8() {
    let error = first_error::<String>(Reader::from_bytes(b"\xea\xb0\x80\na\xff"));
    assert_eq!(
        error,
        "input line 2: expected UTF-8 text, found \"a\u{fffd}\""
    );
}

#[test]
fn a_token_may_outgrow_the_buffer() {
    for length in [65_535, 65_536, 65_537, 10_000_000] {
        let token = "x".repeat(length);
        for (before, after) in [("", ""), ("\u{feff}", " b"), ("a ", "\n")] {
            let text = format!("{before}{token}{after}");
            let expected: Vec<_> = text
                .trim_start_matches('\u{feff}')
                .split_whitespace()
                .collect();
            assert!(
                all::<String>(Reader::from_bytes(&text)) == expected,
                "{length} bytes"
            );
        }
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

#[test]
fn consuming_too_much_stops_at_the_buffer() {
    let mut input = Reader::new(b"1 2 3".chain(&b"4\n"[..]));
    assert_eq!(input.fill_buf().unwrap(), b"1 2 ");
    input.consume(usize::MAX);
    assert_eq!(all::<u8>(input), [34]);
}
