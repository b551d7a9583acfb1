//! `judge init`, and the kinds of problem that `new` makes.

use crate::support::{repository, run, Fixture};

/// Each kind passes its example and random inputs, and stops doing so once its solution is wrong.
fn solve_each_kind(fixture: &Fixture) {
    for (kind, mistakes) in [
        (
            "checker",
            [("skip(1)", "skip(0)"), ("sum::<i64>()", "len()")],
        ),
        ("interactor", [("sum = 0", "sum = 1"); 2]),
    ] {
        fixture
            .judge_words(&format!("new {kind} --{kind} --stress"))
            .exits(0);
        fixture
            .judge(&["test", kind])
            .exits(0)
            .prints("AC   example");
        fixture.judge(&["stress", kind, "--runs=5"]).exits(0);
        let main = format!("{kind}/src/main.rs");
        for (right, wrong) in mistakes {
            fixture.write(&main, fixture.read(&main).replace(right, wrong));
        }
        fixture
            .judge(&["test", kind])
            .exits(1)
            .prints("WA   example");
    }
}

#[test]
fn with_no_clone_the_problems_use_std_alone() {
    let fixture = Fixture::outside_any_workspace("init-on-std");
    fixture.write(".gitignore", "mine");
    fixture.judge_words("new a").exits(2).notes("judge init`");
    fixture.judge_words("init").exits(0).prints("std alone");
    solve_each_kind(&fixture);
    assert!(!fixture.file_has("checker/Cargo.toml", "testkit"));

    let before = fixture.snapshot();
    fixture.judge_words("init").exits(2).notes("left as it is");
    fixture
        .judge_words("init x --from testdata")
        .exits(2)
        .notes("is no clone");
    assert_eq!(fixture.snapshot(), before);
    assert_eq!(fixture.read(".gitignore"), "mine");
}

#[test]
fn in_a_clone_the_problems_get_its_libraries_and_nothing_else() {
    let fixture = Fixture::empty("init-in-clone");
    let mut init = fixture.judge_command();
    init.current_dir(repository().join("docs"))
        .arg("init")
        .arg(&fixture.root);
    run(&mut init).exits(0).prints("cargo install --path");
    solve_each_kind(&fixture);
    fixture
        .judge_words("new plain --time-limit 3000 --memory-limit 64")
        .exits(0);
    let manifest = fixture.read("plain/Cargo.toml");
    assert!(manifest.contains("time-limit-ms = 3000\nmemory-limit-mb = 64\n"));
    assert!(
        manifest.contains("common-io")
            && !manifest.contains("lints")
            && !manifest.contains("rust-version")
    );
    fixture
        .judge_words("new plain --checker")
        .exits(0)
        .prints("plain/judge/checker.rs");
    fixture
        .judge_words("new x --checker --interactor")
        .exits(2)
        .notes("does not go with --checker");
}

#[test]
fn a_url_stays_text() {
    let fixture = Fixture::outside_any_workspace("init-url");
    fixture
        .judge(&["init", "a b", "--from=file:///x y\"\n"])
        .exits(0)
        .prints(if cfg!(windows) {
            "cd \"a b\""
        } else {
            "cd 'a b'"
        });
    assert!(fixture.file_has(
        "a b/Cargo.toml",
        r#"testkit = { git = "file:///x%20y\u0022\u000a" }"#
    ));
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_task_with_only_functions_is_run_as_cpp_by_every_command() {
    let fixture = Fixture::empty("new-functions");
    fixture.judge_words("init").exits(0);
    fixture.judge_words("new f --functions --stress").exits(0);
    fixture.judge_words("test").exits(0);
    fixture.judge_words("stress --runs=3").exits(0);
    fixture
        .judge_words("run --input testdata/f/example.in")
        .exits(0)
        .prints("6\n");
    fixture
        .judge_words("test --debug")
        .exits(2)
        .notes("`main` is empty");
    fixture.judge_words("bundle").exits(0).prints("C++17");
    assert_eq!(fixture.submitted(), ["f.cpp"]);
}
