//! Settings at the top of a file.

use super::with_solution;
use crate::support::{Fixture, SUM_ON_STD};

#[test]
fn a_wrong_setting_is_an_error_with_its_line() {
    let fixture = with_solution("comments-wrong", "a.rs", "testdata/a");
    for (setting, message) in [
        ("judges = [uva]", "is not one setting"),
        ("[package]", "is not one setting"),
        ("time-limit = 1", "did you mean `time-limit-ms`?"),
        ("time-limit-ms = '1'", "must be a whole number"),
        ("judges = ['uvb']", "did you mean `uva`?"),
        ("edition = '2020'", "unknown edition `2020`"),
        ("ignore-case = false", "is set twice"),
        ("tolerance = 1e-9", "needs `compare"),
        ("checker = 'lost.rs'", "lost.rs is no file"),
        ("site-crates = ['proconio']", "unknown dependency"),
    ] {
        let source = format!(
            "\u{feff}// judge: ignore-case = false\r\n\r\n// judge: {setting}\r\n{SUM_ON_STD}"
        );
        fixture.write("a.rs", source);
        fixture
            .judge_words("test a.rs")
            .exits(2)
            .notes("a.rs:3: ")
            .notes(message);
    }

    fixture.write(
        "a.rs",
        format!("use std::io as _;\n// judge: compare = 0\n{SUM_ON_STD}"),
    );
    fixture
        .judge_words("test a.rs")
        .exits(0)
        .notes("a.rs:2: this setting counts only above all code");
}

#[test]
fn a_flag_comes_before_a_comment_and_that_before_the_table() {
    let asleep = "fn main() { loop { std::thread::park() } }";
    // The limit on wall time is twice the time limit, and a second.
    let table = "judges = ['uva']\ntime-limit-ms = 30\ncompare = 'floats'\ntolerance = 0.1";
    let fixture = Fixture::problem("comments-order", table, asleep);
    fixture
        .judge_words("test")
        .exits(1)
        .prints("limit of 1060 ms");
    let settings = "// judge: time-limit-ms = 20\n// judge: compare = 'tokens'";
    fixture.write("p/src/main.rs", format!("{settings}\n{asleep}"));
    fixture
        .judge_words("test")
        .exits(1)
        .prints("limit of 1040 ms");
    fixture
        .judge_words("test --time-limit 10")
        .exits(1)
        .prints("limit of 1020 ms");
    fixture.write("p/src/bin/second.rs", asleep);
    fixture
        .judge_words("test --bin second")
        .exits(1)
        .prints("limit of 1040 ms");
}

#[test]
fn a_loose_file_is_of_edition_2021_unless_it_or_its_judge_says_otherwise() {
    let fixture = with_solution("comments-edition", "a.rs", "testdata/a");
    // `gen` is a keyword from edition 2024 on.
    let main = "fn main() { let gen = 3; println!(\"{gen}\") }";
    for (setting, status) in [
        ("", 0),
        ("// judge: edition = '2024'", 2),
        ("// judge: judges = ['atcoder']", 2),
    ] {
        fixture.write("a.rs", format!("{setting}\n{main}"));
        fixture.judge_words("test a.rs").exits(status);
    }
    fixture.write("a.rs", format!("// judge: edition = '2018'\n{SUM_ON_STD}"));
    fixture
        .judge_words("bundle a.rs")
        .exits(0)
        .prints("Rust 2018");
}
