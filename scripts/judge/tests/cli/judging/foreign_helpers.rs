//! Helpers in Python, C and C++, executables, and testlib's protocol.

use crate::support::{run, Fixture, Ran, SUM_ON_STD};

/// Compares the first numbers of the output and the answer, with testlib's arguments and statuses.
const CHECKER: &str = r#"#include <fstream>
    #include <iostream>
    #include "slack.h"
    int main(int, char **argv) {
        long output, answer;
        if (!(std::ifstream(argv[2]) >> output)) return 2;
        std::ifstream(argv[3]) >> answer;
        std::cerr << "found " << output << ", not " << answer;
        return output < answer || output > answer + SLACK;
    }"#;

fn with_keys(fixture: &Fixture, keys: &str) {
    fixture.set_table(&format!("judges = ['rust']\n{keys}"));
}

#[test]
fn stress_takes_each_language_and_compiles_a_file_only_when_it_or_its_header_changes() {
    let fixture = Fixture::problem("languages", "", SUM_ON_STD);
    let odd = "-a $(touch x) #'; %b";
    with_keys(&fixture, &format!(
        "generator = \"{odd}/gen.py\"\nnaive = \"{odd}/naive.c\"\nchecker = \"{odd}/check.cpp\"\nprotocol = 'testlib'"
    ));
    let write = |name: &str, text: &str| fixture.write(&format!("p/{odd}/{name}"), text);
    write(
        "gen.py",
        "\u{feff}import sys, scale\r\nprint(int(sys.argv[1]) * scale.BY, 1)",
    );
    write("scale.py", "BY = 10");
    write("naive.c", "#include <stdio.h>\nint main(void) { long a, b; return scanf(\"%ld%ld\", &a, &b) != 2 || printf(\"%ld\\n\", a + b) < 0; }");
    write("check.cpp", CHECKER);
    write("slack.h", "#define SLACK 1");
    let stress = || fixture.judge(&["stress", "--runs=5"]);
    let compiled = |ran: Ran| ran.stderr.matches(": compiling").count();

    assert_eq!(compiled(stress().exits(0).prints("5 of 5 passed")), 2);
    fixture.edit("p/src/main.rs", "a + b", "a + b + i64::from(a == 30)");
    assert_eq!(compiled(stress().exits(0)), 0);
    write("slack.h", "#define SLACK 0");
    let ran = stress().exits(1).prints("found 32, not 31");
    assert_eq!(compiled(ran), 1);
    assert_eq!(fixture.read("testdata/p/stress-3.out"), "31\n");
    let names = fixture.snapshot().into_keys();
    assert_eq!(
        names
            .filter(|name| name.ends_with("x") || name.ends_with("__pycache__"))
            .count(),
        0
    );

    let mut judge = fixture.judge_command();
    let ran = run(judge.arg("stress").env("PYTHON", "no-python")).exits(2);
    ran.notes("`no-python` is needed").notes("install py");
}

#[test]
fn a_broken_helper_stops_only_the_commands_that_run_it() {
    let fixture = Fixture::problem("broken-helpers", "", SUM_ON_STD);
    fixture.write("p/bad.py", "print(");
    fixture.write("p/bad.c", "int main(");
    fixture.helper("p/gen.exe", "echo 1 2");
    for (name, message) in [
        ("bad.py", "SyntaxError"),
        ("bad.c", "bad.c does not compile"),
        ("lost.cpp", "lost.cpp is no file"),
        ("lost", "unknown example `lost`"),
    ] {
        with_keys(
            &fixture,
            &format!("generator = 'gen.exe'\nnaive = '{name}'"),
        );
        fixture.judge(&["stress"]).exits(2).notes(message);
        for command in ["test", "bundle", "list"] {
            fixture.judge(&[command]).exits(0);
        }
        with_keys(&fixture, &format!("checker = '{name}'"));
        fixture.judge(&["test"]).exits(2).notes(message);
        fixture.judge(&["bundle", "--no-test"]).exits(0);
        fixture
            .judge(&["run", "--input=testdata/p/one.in"])
            .exits(0);
    }
}

#[test]
fn each_status_of_a_testlib_checker_is_a_verdict_or_a_fault() {
    let fixture = Fixture::problem("testlib-checker", "", SUM_ON_STD);
    with_keys(&fixture, "checker = 'check.exe'\nprotocol = 'testlib'");
    let quotes =
        r"read {1}; stderr print {}\s; read {3}; stderr print {}\s; read {2}; stderr echo {}";
    fixture.helper("p/check.exe", &format!("{quotes}; exit {{}}"));
    let judge = |status: u8| fixture.test_puppet(&format!("echo {status}"), "");
    for (status, verdict) in [
        (0, "AC"),
        (1, "WA"),
        (2, "PE"),
        (4, "PE"),
        (7, "WA"),
        (8, "WA"),
    ] {
        assert_eq!(judge(status).verdicts(), format!("{verdict}:one"));
    }
    judge(1).exits(1).prints("1 2 3 1\n");
    for (status, message) in [
        (3, "testlib's FAIL"),
        (42, "remove `protocol`"),
        (9, "no verdict"),
    ] {
        judge(status).exits(2).notes(message);
    }
    fixture.remove("testdata/p/one.out");
    judge(1).exits(1).prints("the case has no answer");
    judge(3).exits(2).notes("the case has no answer");
}

#[test]
fn an_exception_in_a_checker_is_a_fault_and_one_of_the_wrong_protocol_gets_a_hint() {
    let fixture = Fixture::problem("python-checker", "", SUM_ON_STD);
    let judge = |status: u8| fixture.test_puppet(&format!("echo {status}"), "");
    with_keys(&fixture, "checker = 'check.py'\nprotocol = 'testlib'");
    fixture.write("p/check.py", "1 // 0");
    judge(0).exits(2).notes("ZeroDivisionError");
    with_keys(&fixture, "checker = 'check.py'");
    assert!(!judge(0).exits(2).stderr.contains("set protocol"));
    for script in ["pass", "raise SystemExit('wrong answer 1st words differ')"] {
        fixture.write("p/check.py", script);
        judge(0).exits(2).notes("set protocol = \"testlib\"");
    }
}

#[test]
fn a_testlib_interactor_decides_first_and_a_checker_then_reads_what_it_wrote() {
    let fixture = Fixture::problem("testlib-interactor", "", SUM_ON_STD);
    fixture.helper(
        "p/talk.exe",
        "cat {1}; read; if {} = EOF exit 2; save {2} {}; if {} >= 10 exit 1",
    );
    fixture.helper("p/check.exe", "read {2}; if {} != 3 exit 1");
    let verdicts = || {
        let endings = ["echo {sum}", "echo 4", "echo 10", "exit 0", "exit 5"];
        endings.map(|ending| {
            fixture
                .test_puppet(&format!("read; {ending}"), "")
                .verdicts()
                .replace(":one", "")
        })
    };
    with_keys(&fixture, "interactor = 'talk.exe'\nprotocol = 'testlib'");
    assert_eq!(verdicts(), ["AC", "", "WA", "WA", "RE"]);
    fixture
        .test_puppet("echo 4", "")
        .exits(2)
        .notes("set `checker` too");
    with_keys(
        &fixture,
        "interactor = 'talk.exe'\nchecker = 'check.exe'\nprotocol = 'testlib'",
    );
    assert_eq!(verdicts(), ["AC", "WA", "WA", "WA", "RE"]);
}

#[test]
fn a_partial_score_is_shown_and_is_neither_ac_nor_a_fault() {
    let fixture = Fixture::problem("testlib-points", "", SUM_ON_STD);
    with_keys(&fixture, "checker = 'check.exe'\nprotocol = 'testlib'");
    fixture.helper(
        "p/check.exe",
        "read {2}; stderr echo partially correct ({}) close; exit {}",
    );
    for points in [0, 2, 3, 50] {
        let ran = fixture.test_puppet(&format!("echo {points}"), "").exits(1);
        assert_eq!(
            ran.prints(&format!("partially correct ({points})"))
                .verdicts(),
            "WA:one"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_interactors_sleep_is_its_own_even_if_the_system_hides_what_programs_wait_for() {
    let fixture = Fixture::problem("no-wchan", "", SUM_ON_STD);
    with_keys(&fixture, "interactor = 'talk'\ntime-limit-ms = 100");
    fixture.script(
        "p/talk",
        "read first; sleep 2; echo; read second && exit 42",
    );
    let shim = "#include <errno.h>\n#include <fcntl.h>\n#include <string.h>
        int open64(const char *path, int flags, int mode) {
            return strstr(path, \"/wchan\") ? (errno = ENOENT, -1) : openat(AT_FDCWD, path, flags, mode);
        }";
    fixture.write("no_wchan.c", shim);
    fixture.compile("CC", "gcc", "-shared -fPIC no_wchan.c -o no_wchan.so");
    for (solution, verdict) in [
        ("echo; read reply; echo", "AC:one"),
        ("echo; read reply; sleep 2; echo; sleep 1", "TLE:one"),
    ] {
        let mut judge = fixture.judge_command();
        judge
            .args(["test", "--run", solution])
            .env("LD_PRELOAD", "./no_wchan.so");
        assert_eq!(run(&mut judge).verdicts(), verdict);
    }
}
