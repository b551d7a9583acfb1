//! What `bundle` writes, and when it does not.

use std::fs;

use crate::support::{Fixture, SUM};

#[test]
fn a_failure_deletes_the_old_files() {
    let fixture = Fixture::problem("stale", "judges = ['boj']", SUM);
    let fails_after_a_success = |break_it: &dyn Fn(), status| {
        fixture.write("p/src/main.rs", SUM);
        fixture.judge(&["bundle"]).exits(0).prints("1 of 1 passed");
        fixture.judge(&["bundle", "p", "--judge=uva"]).exits(2);
        assert_eq!(fixture.submitted(), ["p.rs"]);
        break_it();
        let ran = fixture.judge(&["bundle"]).exits(status);
        assert_eq!(fixture.submitted(), [""; 0]);
        ran
    };
    fails_after_a_success(&|| fixture.edit("p/src/main.rs", "+", "-"), 1)
        .prints("found     -1↵")
        .prints("(not written)");
    fails_after_a_success(&|| fixture.edit("p/src/main.rs", "+", "+ typo +"), 2)
        .notes("p/src/main.rs:2");
    fails_after_a_success(&|| fixture.set_table("judges = []"), 2).notes("`judges` must be a list");
}

#[test]
fn with_no_cases_only_no_test_writes_a_file_and_it_still_compiles() {
    let fixture = Fixture::problem("untested", "judges = ['rust']", SUM);
    fs::remove_dir_all(fixture.root.join("testdata")).unwrap();
    fixture
        .judge(&["bundle"])
        .exits(2)
        .notes("no cases in")
        .notes("--no-test");
    fixture
        .judge(&["bundle", "--no-test"])
        .exits(0)
        .prints("untested");
    fixture.write("p/src/main.rs", "fn main() { typo }");
    fixture
        .judge(&["bundle", "--no-test"])
        .exits(2)
        .notes("typo");
}

#[test]
fn stdout_gets_one_file_and_nothing_else() {
    let fixture = Fixture::problem("stdout", "judges = ['uva', 'boj']", SUM);
    let first = fixture
        .judge(&["bundle", "--stdout"])
        .exits(0)
        .notes("1 of 1 passed");
    assert_eq!(first.stdout, fixture.read("target/submit/p.c"));
    let chosen = fixture
        .judge(&["bundle", "--stdout", "--judge=boj"])
        .exits(0);
    assert_eq!(chosen.stdout, fixture.read("target/submit/p.rs"));
    // The C file was not made again, so it could be stale.
    assert_eq!(fixture.submitted(), ["p.rs"]);
}

#[test]
fn what_a_judge_would_refuse_fails_and_what_it_may_refuse_warns() {
    let table: Vec<u8> = (0..9000_u32).map(|n| (n * n / 7) as u8).collect();
    let main = format!(
        "extern \"C\" {{ fn getenv(name: *const u8) -> usize; }}
        static TABLE: [u8; 9000] = {table:?};
        fn main() {{ unsafe {{ getenv(TABLE.as_ptr()) }}; }}"
    );
    let fixture = Fixture::problem("refused", "judges = ['uva', 'zerojudge']", &main);
    fixture
        .judge(&["bundle", "--no-test"])
        .exits(1)
        .notes("warning: uva may refuse p.c: it has 12")
        .notes("error: zerojudge would refuse p.c: it has 12")
        .notes("error: zerojudge would refuse p.c: it uses the symbol `getenv");
    assert_eq!(fixture.submitted(), [""; 0]);
}
