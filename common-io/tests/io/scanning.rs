use std::fmt::Debug;
use std::io::Read;

use common_io::{Readable, Reader, Result};
use testkit::{Rng, Trickle};

use crate::support::Stalled;

fn scanned<T: Readable>(text: &str, pattern: &str) -> T {
    let mut input = Reader::from_bytes(text);
    let value = input.scan(pattern).unwrap();
    assert!(input.at_end().unwrap(), "{text}");
    value
}

fn error<T: Readable + Debug>(text: impl AsRef<[u8]>, pattern: &str) -> String {
    let error = Reader::from_bytes(text).scan::<T>(pattern).unwrap_err();
    error.to_string()
}

#[test]
fn the_usual_formats_are_read() {
    assert_eq!(scanned::<(u8, u8)>("10:05", "{}:{}"), (10, 5));
    assert_eq!(scanned::<[i32; 2]>("(1,-2)\r\n", "({},{})"), [1, -2]);
    assert_eq!(scanned::<(i64, u128)>("\u{feff}3/4", "{}/{}"), (3, 4));
    assert_eq!(scanned::<u32>("Case #7:", "Case #{}:"), 7);
    assert_eq!(scanned::<(f64, f32)>("1.5..2.5", "{}..{}"), (1.5, 2.5));
    assert_eq!(scanned::<(u8, u8)>("12.34", "{}.{}"), (12, 34));
    assert_eq!(scanned::<[u8; 2]>("{1,2}", "{{},{}}"), [1, 2]);
    assert_eq!(scanned::<[u8; 2]>("3시5분", "{}시{}분"), [3, 5]);
}

#[test]
fn blanks_may_come_before_any_value_or_literal_and_need_not() {
    for text in ["(1,2),(3,4)", " ( 1 ,\n2 ) , (3,\t4)", "(1,2), (3,4)"] {
        for pattern in ["({},{}),({},{})", " ( {} , {} ) , ( {} , {} ) "] {
            assert_eq!(scanned::<[[u8; 2]; 2]>(text, pattern), [[1, 2], [3, 4]]);
        }
    }
}

#[test]
fn a_sign_is_not_taken_for_a_dash() {
    assert_eq!(scanned::<[i8; 3]>("-1--2-3", "{}-{}-{}"), [-1, -2, 3]);
}

#[test]
fn a_character_needs_no_literal_to_end_it() {
    let squares: [(char, u8); 2] = scanned("e2-e4", "{}{}-{}{}");
    assert_eq!(squares, [('e', 2), ('e', 4)]);
    assert_eq!(scanned::<(u8, char)>("5::", "{}:{}"), (5, ':'));
}

#[test]
fn text_ends_at_a_literal_unless_that_is_a_word_of_its_own() {
    let texts = |text, pattern| scanned::<[String; 2]>(text, pattern);
    assert_eq!(texts("a-b->c", "{} -> {}"), ["a-b", "c"]);
    assert_eq!(texts("Sandy and Anna", "{} and {}"), ["Sandy", "Anna"]);
    assert_eq!(texts("Anna andBob", "{}and{}"), ["Anna", "Bob"]);
    assert_eq!(scanned::<[u8; 2]>("3x4", "{} x {}"), [3, 4]);
    assert_eq!(scanned::<Vec<u8>>("[가]", "[{}]"), "가".as_bytes());
}

#[test]
fn a_number_ends_after_its_digits_if_another_value_follows_directly() {
    assert_eq!(scanned::<(i8, char, i8)>("-1+2", "{}{}{}"), (-1, '+', 2));
    assert_eq!(
        scanned::<[(char, u8); 2]>("e2e4", "{}{}{}{}"),
        [('e', 2), ('e', 4)]
    );
    assert_eq!(
        scanned::<(f64, String)>("P=2.5MW", "P={}{}"),
        (2.5, "MW".into())
    );
    assert!(error::<(u8, char)>("1+", "{} {}").ends_with("expected an integer, found \"1+\""));
}

#[test]
fn a_type_of_ones_own_ends_at_the_literal_or_where_it_says() {
    #[derive(Debug, PartialEq)]
    struct Id(i8);
    #[derive(Debug, PartialEq)]
    struct Point((i8, i8));

    impl Readable for Id {
        fn read_from(input: &mut Reader) -> Result<Id> {
            input.read().map(Id)
        }
    }

    impl Readable for Point {
        fn read_from(input: &mut Reader) -> Result<Point> {
            input.scan("({},{})").map(Point)
        }
    }

    assert_eq!(scanned::<[Id; 2]>("-1--2", "{}-{}"), [Id(-1), Id(-2)]);
    for (text, pattern) in [("(1,-2),(3, 4)", "{},{}"), ("(1,-2)-(3,4)", "{}-{}")] {
        assert_eq!(
            scanned::<[Point; 2]>(text, pattern),
            [Point((1, -2)), Point((3, 4))]
        );
    }
    assert_eq!(
        error::<Id>("\nx,", "{},"),
        "input line 2: expected an integer, found \"x,\""
    );
}

#[test]
fn a_type_of_ones_own_finds_the_end_of_input_at_the_literal() {
    struct Line(Vec<u8>);
    struct Rest(Vec<u8>);

    impl Readable for Line {
        fn read_from(input: &mut Reader) -> Result<Line> {
            Ok(Line(input.line()?.unwrap().to_vec()))
        }
    }

    impl Readable for Rest {
        fn read_from(input: &mut Reader) -> Result<Rest> {
            Ok(Rest(input.rest()?.to_vec()))
        }
    }

    let (Line(line), Rest(rest)) = scanned("ab,cd;\n", "{},{};");
    assert_eq!([line, rest], [b"ab", b"cd"]);
}

#[test]
fn a_mismatch_names_its_line_and_what_was_found() {
    for (text, message) in [
        ("\n10 05", "2: expected \":\", found \"05\""),
        ("10\n", "1: expected \":\", found the end of input"),
        ("10:", "1: expected a value, found the end of input"),
        (":05", "1: expected a value, found \":05\""),
        ("10\n:\nx", "3: expected an integer, found \"x\""),
        ("10:5x", "1: expected an integer, found \"10:5x\""),
        (
            "256:1",
            "1: expected an integer that fits u8, found \"256\"",
        ),
    ] {
        assert_eq!(
            error::<(u8, u8)>(text, "{}:{}"),
            format!("input line {message}")
        );
    }
    assert!(error::<f64>("1,5;", "{};").ends_with("expected a number, found \"1,5\""));
    assert!(error::<String>(b"\xff;", "{};").contains("expected UTF-8 text"));
}

#[test]
fn a_bad_value_far_into_a_list_is_quoted_alone() {
    let mut input = Reader::from_bytes(format!("\n{}1x,", "7,".repeat(1000)));
    let error = std::iter::repeat_with(|| input.scan::<u8>("{},")).find_map(Result::err);
    assert_eq!(
        error.unwrap().to_string(),
        "input line 2: expected an integer, found \"1x\""
    );
    assert_eq!(input.rest().unwrap(), b",");
}

#[test]
fn a_pattern_needs_a_placeholder_for_each_value() {
    let message = "the pattern \"{}:{}\" needs one {} for each value";
    assert_eq!(error::<u8>("1:2 3", "{}:{}"), message);
    assert_eq!(error::<[u8; 3]>("1:2 3", "{}:{}"), message);
}

#[test]
fn a_match_waits_for_no_more_input_and_leaves_the_rest() {
    let mut input = Reader::new(b"(1)\nAsh\n(2)x\n".chain(Stalled));
    assert_eq!(input.scan::<u8>("({})").unwrap(), 1);
    assert_eq!(input.text_line().unwrap(), Some("Ash"));
    assert_eq!(input.try_scan::<u8>("({}) ").unwrap(), Some(2));
    assert_eq!(input.token().unwrap(), b"x");
}

#[test]
fn what_was_printed_is_scanned_back_however_it_is_buffered() {
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let literal = rng.pick(&[",", "-", "->", "::", "to", "·"]);
        // With no blanks, the input is one token that the buffer cuts.
        let gaps = rng.pick(&[&[""][..], &["", "", " ", "\r\n"]]);
        let values: Vec<_> = (0..9000)
            .map(|_| rng.bits() as i64 >> rng.range(0..=63))
            .collect();
        let mut printed = |value| format!("{}{value}{}{literal}", rng.pick(gaps), rng.pick(gaps));
        let text: String = values.iter().map(&mut printed).collect();

        let mut input = Reader::new(Trickle::new(text, rng.pick(&[3, 5000, 100_000]), seed));
        let pattern = format!("{{}}{literal}");
        let read = std::iter::from_fn(|| input.try_scan::<i64>(&pattern).unwrap());
        assert!(read.eq(values), "seed {seed}");
    }
}
