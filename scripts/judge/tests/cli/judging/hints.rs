//! What a report adds to a verdict, and the answers that a naive solution gives.

use crate::support::{Fixture, SUM, SUM_ON_STD};

#[test]
fn a_small_difference_between_floats_gets_the_keys_that_allow_it() {
    let fixture = Fixture::problem("hint-floats", "judges = ['boj']", "fn main() {}");
    for (answer, output, keys) in [
        (
            "1 3.141592653590",
            "1 3.141592653589793",
            Some("compare = \"floats\"\n       rerun"),
        ),
        (
            "0.5 x",
            "0.50 x",
            Some("compare = \"floats\"\n       rerun"),
        ),
        ("0.3333", "0.33333", Some("// judge: tolerance = 1e-4\n")),
        ("0.5", "0.6", None),
        ("1000000001", "1000000002", None),
        ("0.5 x", "0.5", None),
    ] {
        fixture.case("one", output, answer);
        let ran = fixture.judge_words("test --run cat").exits(1);
        assert_eq!(ran.stdout.contains("floats"), keys.is_some(), "{output}");
        ran.prints(keys.unwrap_or("WA"));
    }
}

const OVERFLOWING: &str = "fn main() {
    let unused = 0;
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = input.split_whitespace().flat_map(str::parse).collect();
    let sum: i32 = numbers.iter().sum();
    println!(\"{}\", sum * numbers[0]);
}";

#[test]
fn an_overflow_within_std_gets_its_line_from_the_backtrace() {
    let fixture = Fixture::problem("hint-backtrace", "judges = ['boj']", OVERFLOWING);
    fixture.case("one", "1 2147483647", "0");
    fixture
        .judge_words("test")
        .exits(1)
        .notes("p/src/main.rs:5: attempt to add with overflow");
}

#[test]
fn a_wrong_answer_names_the_line_of_an_overflow_and_counts_the_warnings() {
    let fixture = Fixture::problem("hint-overflow", "judges = ['boj']", OVERFLOWING);
    assert!(!fixture.judge_words("test").exits(0).stderr.contains("hint"));
    fixture.case("one", "100000 0", "0");
    fixture
        .judge_words("test")
        .exits(1)
        .notes("p/src/main.rs:6: attempt to multiply with overflow")
        .notes("has 1 warning; see\n  cargo judge test p --only one --show");
    fixture.case("one", "1 1", "0");
    let ran = fixture
        .judge_words("test p --only one --show")
        .exits(1)
        .notes("unused variable: `unused`");
    assert!(!ran.stderr.contains("overflow"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_solution_that_reads_to_the_end_of_a_conversation_is_told_so() {
    let fixture = Fixture::problem(
        "hint-reading",
        "judges = ['boj']\ninteractor = 'talk.exe'",
        "fn main() {}",
    );
    fixture.helper("p/talk.exe", "echo 1; read; exit 43");
    fixture
        .test_puppet("drain", "")
        .exits(1)
        .prints("TLE")
        .prints("is still reading");
}

#[test]
fn a_checkers_message_and_score_are_shown_on_request() {
    let fixture = Fixture::problem(
        "hint-score",
        "judges = ['boj']\nchecker = 'check.exe'",
        "fn main() {}",
    );
    fixture.helper(
        "p/check.exe",
        "stderr echo nice; save {3}score.txt 97.5; exit 42",
    );
    assert!(!fixture
        .judge_words("test --run cat")
        .exits(0)
        .stdout
        .contains("nice"));
    fixture
        .judge_words("test --run cat --show")
        .exits(0)
        .prints("message     nice\n")
        .prints("score: 97.5");
}

#[test]
fn a_case_with_no_answer_is_judged_by_the_naive_solution_if_that_can() {
    let fixture = Fixture::problem(
        "naive-answers",
        "judges = ['boj']\nnaive = 'naive.exe'",
        SUM_ON_STD,
    );
    fixture.helper(
        "p/naive.exe",
        "read; if {sum} >= 100 exit 1; if {sum} >= 10 print 1; echo {sum}",
    );
    fixture.write("testdata/p/right.in", "2 3\n");
    fixture.judge_words("test").exits(0).prints("2 of 2 passed");
    fixture.write("testdata/p/big.in", "100 0\n");
    fixture
        .judge_words("bundle")
        .exits(0)
        .prints("2 passed, 1 not checked");
    fixture.write("testdata/p/wrong.in", "2 13\n");
    let ran = fixture
        .judge_words("test")
        .exits(2)
        .notes("gives no answer to big");
    assert_eq!(ran.verdicts(), "--:big AC:one AC:right WA:wrong");
    assert!(!fixture.root.join("testdata/p/right.out").exists());
}

#[test]
fn writing_a_float_or_a_list_is_an_error_that_names_the_remedy() {
    let fixture = Fixture::problem("hint-writable", "judges = ['boj']", SUM);
    for value in ["1.5", "vec![1, 2]", "[1, 2]", "&vec![1_u64]"] {
        let main = format!("fn main() {{ common_io::run(|_, output| Ok(output.line({value}))) }}");
        fixture.write("p/src/main.rs", main);
        fixture
            .judge_words("test")
            .exits(2)
            .notes("`Fixed(x, 6)`")
            .notes("`Join(");
    }
}
