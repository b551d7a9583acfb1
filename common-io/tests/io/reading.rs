use std::io::{self, Read};
use std::panic::{catch_unwind, AssertUnwindSafe};

use common_io::{Readable, Reader, Result};
use testkit::{Rng, Trickle};

use crate::support::{all, first_error, Stalled};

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
        let line = text.lines().count().max(1);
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
    // Three bytes that end in a zero are no mark.
    assert!(first_error::<u8>(Reader::from_bytes("1x\0")).ends_with("found \"1x\""));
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
fn a_string_is_checked_to_its_last_byte_and_no_further() {
    for length in 1..=70 {
        let word = "a".repeat(length);
        let text = [word.as_bytes(), b" \xff ", word.as_bytes(), b"\xff "].concat();
        let mut input = Reader::from_bytes(text);
        let read = [(); 3].map(|()| input.read::<String>().ok());
        assert_eq!(read, [Some(word), None, None]);
    }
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
fn consuming_too_much_stops_at_the_buffer() {
    let mut input = Reader::new(b"1 2 3".chain(&b"4\n"[..]));
    assert_eq!(input.fill_buf().unwrap(), b"1 2 ");
    input.consume(usize::MAX);
    assert_eq!(all::<u8>(input), [34]);
}

#[test]
fn a_wild_count_is_an_error_and_no_allocation() {
    let error = "input line 1: expected an integer, found the end of input";
    for count in [4, 1 << 30, usize::MAX] {
        let input = || Reader::from_bytes("1 2 3\n");
        assert_eq!(
            input().read_vec::<u64>(count).unwrap_err().to_string(),
            error
        );
        assert_eq!(
            input().read_vec::<[u64; 3]>(count).unwrap_err().to_string(),
            error
        );
        let error = "input line 1: expected a row of 1 bytes, found the end of input";
        assert_eq!(input().grid(count, 1).unwrap_err().to_string(), error);
    }
}

#[test]
fn a_vector_that_had_to_grow_wastes_no_room() {
    let items = Reader::from_bytes("1 ".repeat(300_000))
        .read_vec::<u64>(299_999)
        .unwrap();
    assert!(items == vec![1; 299_999]);
    assert_eq!(items.capacity(), items.len());
}

#[test]
fn a_grid_without_columns_reads_nothing() {
    let mut input = Reader::from_bytes("x");
    assert_eq!(input.grid(2, 0).unwrap(), [b"", b""]);
    assert_eq!(input.token().unwrap(), b"x");
    let error = input.grid(usize::MAX, 0).unwrap_err();
    assert_eq!(error.to_string(), "input line 1: too many empty rows");
}

#[test]
fn a_long_quote_is_cut_between_characters() {
    for (start, kept) in [("", 13), ("a", 13), ("ab", 12)] {
        let token = start.to_owned() + &"가".repeat(14);
        assert_eq!(
            first_error::<u8>(Reader::from_bytes(token)),
            format!(
                "input line 1: expected an integer, found \"{start}{}...\"",
                "가".repeat(kept)
            )
        );
    }
}

#[test]
fn no_error_says_that_the_input_has_ended_while_some_is_left() {
    for text in ["7\n8", "7 8", "7 8\n"] {
        let mut input = Reader::from_bytes(text);
        input.token().unwrap();
        assert!(!input.at_end().unwrap());
        assert!(!input.expected("x").to_string().contains("end of input"));
    }
}

#[test]
fn characters_are_whole_even_where_the_buffer_cuts_a_token() {
    for start in ["a", "ab", "abc"] {
        let text = start.to_owned() + &"가".repeat(30_000);
        assert!(all::<char>(Reader::from_bytes(&text))
            .into_iter()
            .eq(text.chars()));
    }
    let error = |text: &[u8]| first_error::<char>(Reader::from_bytes(text));
    assert_eq!(
        error(b"a\n"),
        "input line 1: expected a character, found the end of input"
    );
    assert_eq!(
        error(b"a\n\xea\xb0"),
        "input line 2: expected UTF-8 text, found \"\u{fffd}\""
    );
}

#[test]
fn a_type_of_ones_own_meets_the_same_input_however_it_is_buffered() {
    struct Name(Vec<u8>);

    impl Readable for Name {
        fn read_from(input: &mut Reader) -> Result<Name> {
            Ok(Name(input.line()?.unwrap_or_default().to_vec()))
        }
    }

    for chunk in [1, 100] {
        let mut input = Reader::new(Trickle::new("1 2  Red Oak\n", chunk, 1));
        input.read::<[u8; 2]>().unwrap();
        assert_eq!(input.try_read::<Name>().unwrap().unwrap().0, b"Red Oak");
    }
}

#[test]
fn a_source_that_fails_or_lies_leaves_the_reader_sound() {
    struct Faulty(Rng);

    impl Read for Faulty {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = buffer.len().min(self.0.range(1..=200));
            let scribbled = buffer.len().min(400);
            buffer[..scribbled].fill_with(|| self.0.pick(b"11 \n"));
            match self.0.range(1..=200) {
                1 => Ok(usize::MAX),
                2..=60 => Stalled.read(buffer),
                _ => Ok(count),
            }
        }
    }

    let mut input = Reader::new(Faulty(Rng::new(1)));
    let mut rng = Rng::new(2);
    for _ in 0..200_000 {
        let bytes = match rng.range(0..=2) {
            0 => input.read::<u64>().map(|n| n.to_string().into_bytes()),
            1 => input.read(),
            _ => input.line().map(|line| line.unwrap().to_vec()),
        };
        // A lie exposes old input and filler, but nothing that was never in the buffer.
        assert!(bytes
            .unwrap_or_default()
            .iter()
            .all(|byte| b"1 \xff\0".contains(byte)));
    }
}

#[test]
fn the_rest_of_a_token_that_the_buffer_cuts_is_whole() {
    for length in 65_470..65_540 {
        let mut input = Reader::from_bytes("x".repeat(length) + "1234567890.5 ");
        let mut left = length;
        while left > 0 {
            let count = input.fill_buf().unwrap().len().min(left);
            input.consume(count);
            left -= count;
        }
        assert_eq!(input.read::<f64>().unwrap(), 1_234_567_890.5, "{length}");
    }
}

#[test]
fn evenly_spaced_digits_are_read_to_the_last_in_any_spacing() {
    let mut rng = Rng::new(13);
    for gap in [" ", "\r\n", " \r\n", "    "] {
        for count in (0..40).chain([50_000]) {
            let digits: Vec<_> = (0..count).map(|_| rng.range(0..=9_u8)).collect();
            let text: String = digits.iter().map(|digit| format!("{gap}{digit}")).collect();
            let input = |end: &str| Reader::from_bytes(text.clone() + end);
            assert!(all::<u8>(input("")) == digits);
            assert!(input(gap).read_vec::<u8>(count).unwrap() == digits);
            // A longer token ends the run, although it starts where a digit would.
            assert_eq!(all::<u8>(input(&format!("{gap}12 ")))[count..], [12]);
        }
    }
}

#[test]
fn a_source_that_panics_leaves_the_reader_sound() {
    struct PanicsOnce(bool);

    impl Read for PanicsOnce {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            assert!(std::mem::replace(&mut self.0, true));
            Ok(0)
        }
    }

    // The buffer has moved by the time of the panic.
    let start = io::Cursor::new(format!("1 {}", "x".repeat(200_000)));
    let mut input = Reader::new(start.chain(PanicsOnce(false)).chain(&b"x 2"[..]));
    assert_eq!(input.read::<u8>().unwrap(), 1);
    assert!(catch_unwind(AssertUnwindSafe(|| input.token().is_ok())).is_err());
    assert_eq!(input.token().unwrap().len(), 200_001);
    assert_eq!(all::<u8>(input), [2]);
}
