//! What `bundle` writes, and when it does not.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Fixture, SUM_ON_STD};

#[test]
fn a_failure_deletes_the_old_files() {
    let fixture = Fixture::problem("stale", "judges = ['boj']", SUM_ON_STD);
    let fails_after_a_success = |break_it: &dyn Fn(), status| {
        fixture.write("p/src/main.rs", SUM_ON_STD);
        fixture.judge(&["bundle"]).exits(0).prints("1 of 1 passed");
        fixture.judge(&["bundle", "p", "--judge=none"]).exits(2);
        assert_eq!(fixture.submitted(), ["p.rs"]);
        break_it();
        let ran = fixture.judge(&["bundle"]).exits(status);
        assert_eq!(fixture.submitted(), [""; 0]);
        ran
    };
    fails_after_a_success(&|| fixture.edit("p/src/main.rs", "+", "-"), 1)
        .prints("found       -1↵")
        .prints("(not written)");
    fails_after_a_success(&|| fixture.edit("p/src/main.rs", "+", "+ typo +"), 2)
        .notes("p/src/main.rs:4");
    fails_after_a_success(&|| fixture.set_table("judges = []"), 2).notes("`judges` must be a list");
}

#[test]
fn with_no_cases_only_no_test_writes_a_file_and_it_still_compiles() {
    let fixture = Fixture::problem("untested", "judges = ['rust']", SUM_ON_STD);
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
    let fixture = Fixture::problem("stdout", "judges = ['uva', 'boj']", SUM_ON_STD);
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
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn only_what_changed_is_built_again_and_the_cases_always_run() {
    let fixture = Fixture::problem("cached", "judges = ['uva']", SUM_ON_STD);
    fixture
        .judge(&["bundle"])
        .exits(0)
        .notes("p.c: building")
        .notes("p.rs: compiling");
    let first = fixture.read("target/submit/p.c");
    assert_eq!(fixture.judge(&["bundle"]).exits(0).stderr, "");
    assert_eq!(fixture.read("target/submit/p.c"), first);

    fixture.case("two", "3 2", "1\n");
    assert_eq!(fixture.judge(&["bundle"]).exits(1).stderr, "");
    fixture.edit("p/src/main.rs", "+", "-");
    fixture
        .judge(&["test", "--judge=uva", "--only=two"])
        .exits(0)
        .notes("p.c: building");
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn runs_at_once_and_an_interrupted_one_leave_whole_files_or_none() {
    use std::os::unix::process::CommandExt;

    let fixture = Fixture::problem("at-once", "judges = ['uva']", SUM_ON_STD);
    let start = |arguments: &[&str]| {
        let mut command = fixture.judge_command();
        command
            .args(arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        command.process_group(0).spawn().unwrap()
    };
    fixture.write("target/submit/p.c", "stale");
    let mut interrupted = start(&["bundle"]);
    let mut progress = BufReader::new(interrupted.stderr.take().unwrap()).lines();
    progress
        .find(|line| line.as_ref().unwrap().contains("p.c: building"))
        .unwrap()
        .unwrap();
    // As Ctrl-C does, this reaches the compilers too. Unlike Ctrl-C, no shell can have it ignored.
    fixture
        .shell(&format!("kill -TERM -{}", interrupted.id()))
        .exits(0);
    assert!(!interrupted.wait().unwrap().success());
    assert_eq!(fixture.submitted(), [""; 0]);

    for run in [&["bundle"][..], &["bundle"], &["test", "--judge=uva"]].map(start) {
        let output = run.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    fixture.compile("CC", "gcc", "target/submit/p.c -o program");
    assert_eq!(fixture.feed("program", "20 22").stdout, "42\n");
}
