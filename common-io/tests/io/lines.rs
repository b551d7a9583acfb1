use std::io::Read;

use common_io::Reader;
use testkit::Trickle;

use crate::support::Stalled;

fn lines(mut input: Reader) -> Vec<String> {
    std::iter::from_fn(|| Some(String::from_utf8(input.line().unwrap()?.to_vec()).unwrap()))
        .collect()
}

#[test]
fn a_blank_rest_of_a_tokens_line_is_skipped_once() {
    for (text, expected) in [
        ("2\n\nAsh", &["", "Ash"][..]),
        ("1 ab", &[" ab"]),
        ("1\nab  cd\r\n", &["ab  cd"]),
        ("1 \t\r\n \n", &[" "]),
        ("1 ", &[]),
        ("1", &[]),
    ] {
        for chunk in [1, 100] {
            let mut input = Reader::new(Trickle::new(text, chunk, 0));
            input.read::<u8>().unwrap();
            assert_eq!(lines(input), expected, "{text:?}");
        }
    }
}

#[test]
fn a_file_gives_the_same_lines_and_errors_however_it_was_saved() {
    for start in ["", "\u{feff}"] {
        for line_end in ["\n", "\r\n"] {
            for end in [line_end, "", "\x1a", &format!("{line_end}\x1a")] {
                let mut input =
                    Reader::from_bytes(format!("{start} a b{line_end}{line_end}c\t{end}"));
                for (number, line) in [(1, " a b"), (2, ""), (3, "c\t")] {
                    assert_eq!(input.line().unwrap().unwrap(), line.as_bytes());
                    let error = format!("input line {number}: expected x, found \"{line}\"");
                    assert_eq!(input.expected("x").to_string(), error);
                }
                assert_eq!(input.line().unwrap(), None);
                let error = "input line 3: expected x, found the end of input";
                assert_eq!(input.expected("x").to_string(), error);
            }
        }
    }
}

#[test]
fn a_line_may_outgrow_the_buffer() {
    for length in [65_534, 65_535, 65_536, 65_537, 10_000_000] {
        for word in ["x", "ab "] {
            let line = &word.repeat(length / word.len() + 1)[..length];
            let input = Reader::new(Trickle::new(format!("a\n{line}\r\n{line}"), 4096, 0));
            assert!(lines(input) == ["a", line, line], "{length} bytes");
        }
    }
}

#[test]
fn a_finished_line_does_not_wait_for_more_input() {
    let mut input = Reader::new(b"a b\n".chain(Stalled));
    assert_eq!(input.line().unwrap().unwrap(), b"a b");
    assert_eq!(
        input.line().unwrap_err().to_string(),
        "cannot read input: stalled"
    );
}

#[test]
fn the_rest_comes_byte_for_byte() {
    let bytes: Vec<u8> = (1..300_000_u32).map(|n| n as u8).collect();
    let text = [b"\xef\xbb\xbf", &bytes[..]].concat();
    assert!(Reader::new(Trickle::new(text, 5000, 0)).rest().unwrap() == bytes);
}

#[test]
fn a_text_line_must_be_utf_8_and_is_consumed_even_if_not() {
    let mut input = Reader::from_bytes(b"\xea\xb0\x80 a\r\nb \xff\r\nc");
    assert_eq!(input.text_line().unwrap(), Some("가 a"));
    let error = input.text_line().unwrap_err().to_string();
    assert_eq!(
        error,
        "input line 2: expected UTF-8 text, found \"b \u{fffd}\""
    );
    assert_eq!(input.text_line().unwrap(), Some("c"));
}
