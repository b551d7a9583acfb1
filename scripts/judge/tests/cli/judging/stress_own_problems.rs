//! `judge stress` on the repository's problems.

use std::fs;
use std::sync::{LazyLock, Mutex};

use crate::support::{run, Fixture, Ran};

/// The repository, with a uva340 that has bugs on request. Runs take turns, since they save cases.
static HINTS: LazyLock<Mutex<Fixture>> = LazyLock::new(|| {
    let fixture = Fixture::repository("stress-hints");
    fixture.write("uva340/src/main.rs", include_str!("programs/hints.rs"));
    fixture.into()
});

/// The input that is saved for a bug, and the report.
fn stress_bug(bug: &str, flags: &[&str]) -> (String, Ran) {
    let fixture = HINTS
        .lock()
        .unwrap_or_else(|poisoned| poisoned.into_inner());
    let judge = |words: &[&str]| run(fixture.judge_command().args(words).env("BUG", bug));
    let ran = judge(&[&["stress", "uva340"], flags].concat()).exits(1);
    let path = ran.stdout.split_whitespace().last().unwrap();
    judge(&["test", "uva340", "--only", path]).exits(1);
    fixture.judge(&["test", "uva340", "--only", path]).exits(0);
    let input = fixture.read(path);
    for file in [path, &path.replace(".in", ".out")] {
        fs::remove_file(fixture.root.join(file)).unwrap();
    }
    (input, ran)
}

#[test]
fn a_wrong_uva340_shrinks_to_a_dozen_tokens_from_any_seed() {
    for bug in ["leading-zero", "repeated-digits"] {
        for seed in ["0", "1000", "18446744073709551615"] {
            let (input, _) = stress_bug(bug, &["--seed", seed]);
            assert!(
                input.split_whitespace().count() <= 12,
                "{bug} from {seed}:\n{input}"
            );
        }
    }
}

#[test]
#[cfg_attr(
    windows,
    ignore = "starts more programs than Windows may manage in the 60 s for shrinking"
)]
fn a_bug_that_needs_a_long_code_is_found_at_its_threshold() {
    let (input, _) = stress_bug("one-word", &[]);
    assert!(
        input.starts_with("65\n") && input.lines().count() == 5,
        "{input}"
    );
}

#[test]
fn the_report_has_the_case_both_answers_and_a_seed_that_gives_the_same_again() {
    let (input, ran) = stress_bug("leading-zero", &["--seed=40", "--jobs=8"]);
    assert_eq!(input, "2\n0 0\n0 1\n0 0\n0\n");
    let sheet = "input       2/            0 0/            0 1/            0 0/            0/\
        answer      Game 1:/                (1,0)/output      Game 1:/rerun";
    let ran = ran.prints(&sheet.replace('/', "\n       "));
    let seed = ran
        .stdout
        .split("uva340: seed ")
        .nth(1)
        .unwrap()
        .split(' ')
        .next()
        .unwrap();
    for flags in [
        &["--seed=40", "--jobs=1"],
        &["--runs=1", &format!("--seed={seed}")],
    ] {
        let (again, ran) = stress_bug("leading-zero", flags);
        assert_eq!(again, input);
        ran.prints(&format!("saved as testdata/uva340/stress-{seed}.in"));
    }
}

#[test]
fn both_problems_pass_and_a_checker_finds_a_wrong_strategy() {
    let fixture = Fixture::repository("stress-right");
    for problem in ["uva340", "boj20093"] {
        fixture
            .judge(&["stress", problem, "--runs=50"])
            .exits(0)
            .prints("50 of 50 passed")
            .prints("--seed 51");
    }
    fixture
        .judge(&["stress"])
        .exits(2)
        .notes("`stress` needs one problem");
    fixture.edit(
        "boj20093/src/strategy.rs",
        "xor_of_cells(board) ^ cursed",
        "xor_of_cells(board & !(1 << 63)) ^ cursed",
    );
    let smallest = format!("1\n0\n{}00000001\n", "00000000\n".repeat(7));
    let ran = fixture.judge(&["stress", "boj20093"]).exits(1);
    assert_eq!(
        fixture.read(ran.stdout.split_whitespace().last().unwrap()),
        smallest
    );
}
