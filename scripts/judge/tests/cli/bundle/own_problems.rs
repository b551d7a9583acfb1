//! The files that this repository's problems are submitted as.

use std::sync::LazyLock;

use crate::support::Fixture;

const FILES: [&str; 4] = ["boj20093.cpp", "boj20093.rs", "uva340.c", "uva340.rs"];

/// The repository after `judge bundle`, with `uva340.c` compiled as `uva340-c`.
static BUNDLED: LazyLock<Fixture> = LazyLock::new(|| {
    let fixture = Fixture::repository("submissions");
    fixture
        .judge(&["bundle"])
        .exits(0)
        .prints("ANSI C")
        .prints("not a submission");
    fixture.compile("CC", "gcc", "-O2 target/submit/uva340.c -o uva340-c");
    fixture
});

fn submission(name: &str) -> String {
    BUNDLED.read(&format!("target/submit/{name}"))
}

#[test]
fn four_files_are_written_and_fit() {
    assert_eq!(BUNDLED.submitted(), FILES);
    for (name, limit) in [("uva340.c", 10_240), ("boj20093.cpp", 3_000)] {
        BUNDLED.check_size(name, limit);
        assert!(submission(name).starts_with("/* Compiled Rust: the crate "));
        assert!(submission(name).lines().all(|line| line.len() <= 500));
    }
    // Only a compressed file has this directive.
    assert!(!submission("uva340.c").contains("altmacro"));
    BUNDLED.check_size("uva340.rs", 55_000);
    assert!(submission("boj20093.rs").contains("not a submission"));
}

#[test]
fn the_c_file_passes_in_every_dialect_as_pie_and_static() {
    for (variable, default, dialect) in [
        ("CC", "gcc", "-ansi"),
        ("CC", "gcc", "-std=c11"),
        ("CXX", "g++", "-xc++ -std=c++11"),
        ("CXX", "g++", "-xc++ -std=c++14"),
    ] {
        for linking in ["-fPIE -pie", "-static"] {
            let arguments =
                format!("-O2 -Wall {dialect} {linking} target/submit/uva340.c -o dialect");
            BUNDLED.compile(variable, default, &arguments);
            BUNDLED
                .judge(&["test", "uva340", "--run", "./dialect"])
                .exits(0);
        }
    }
}

#[test]
fn the_other_files_compile_without_warnings() {
    BUNDLED.compile(
        "CXX",
        "g++",
        "-O2 -Wall -Wextra -std=gnu++17 -Iboj20093/judge -c target/submit/boj20093.cpp",
    );
    for name in ["uva340", "boj20093"] {
        BUNDLED.compile(
            "RUSTC",
            "rustc",
            &format!("--edition 2021 -O target/submit/{name}.rs -o {name}-rs"),
        );
    }
}

#[test]
fn another_folder_and_sources_saved_on_windows_give_the_same_bytes() {
    let other = Fixture::repository("elsewhere/on windows");
    for path in [
        "uva340/src/main.rs",
        "common-io/src/input/reader.rs",
        "boj20093/judge/adapter.cpp",
    ] {
        other.write(
            path,
            format!(
                "\u{feff}{}",
                other.read(path).trim_end().replace('\n', "\r\n")
            ),
        );
    }
    other
        .judge(&["bundle", "--no-test"])
        .exits(0)
        .prints("untested");
    for name in FILES {
        assert!(
            other.read(&format!("target/submit/{name}")) == submission(name),
            "{name} differs"
        );
        assert!(!submission(name).contains("private folder"));
    }
}

#[test]
fn the_native_builds_and_the_naive_solutions_match_the_answers() {
    BUNDLED
        .judge(&["test"])
        .exits(0)
        .prints("uva340: ")
        .prints("boj20093: ");
    BUNDLED.cargo("build --release --examples");
    for problem in ["uva340", "boj20093"] {
        let naive = format!("target/release/examples/{problem}-naive");
        let script = format!("for case in testdata/{problem}/*.in; do {naive} <$case | cmp - ${{case%.in}}.out || exit; done");
        BUNDLED.shell(&script).exits(0);
    }
}

#[test]
fn bad_input_keeps_earlier_hints_and_gets_one_line_and_status_1() {
    let ran = BUNDLED.feed("uva340-c", "2\n1 2\n2 1\n1 12\n").exits(1);
    assert_eq!(ran.stdout, "Game 1:\n    (0,2)\n");
    assert_eq!(ran.stderr, "input line 4: expected a digit, found \"12\"\n");
}

#[test]
fn a_stream_that_fails_is_reported_and_a_closed_pipe_is_not() {
    BUNDLED
        .shell("./uva340-c < .")
        .exits(1)
        .notes("cannot read input: Is a directory");
    BUNDLED
        .shell("echo 1 1 1 | ./uva340-c > /dev/full")
        .exits(1)
        .notes("cannot write output: No space left");
    let ran = BUNDLED.shell("yes 1 | (trap '' PIPE; ./uva340-c; echo status $? >&2) | head -n 1");
    assert_eq!((&*ran.stdout, &*ran.stderr), ("Game 1:\n", "status 0\n"));
}

#[test]
fn memory_does_not_grow_with_the_input() {
    let row = "7 ".repeat(1000);
    let input = format!(
        "1000 {}{}{}1 1 {}",
        row.repeat(5001),
        "0 ".repeat(1000),
        " ".repeat(5_000_000),
        "2 ".repeat(500_000)
    );
    let answer = format!(
        "Game 1:\n{}Game 2:\n{}",
        "    (1000,0)\n".repeat(5000),
        "    (0,0)\n".repeat(500_000)
    );
    BUNDLED.write("long/one-line.in", input);
    BUNDLED.write("long/one-line.out", answer);
    BUNDLED
        .judge(&[
            "test",
            "uva340",
            "--cases=long",
            "--memory-limit=3",
            "--run=exec ./uva340-c",
        ])
        .exits(0);
}
