//! Wrong calls and wrong set-ups: status 2, and a message that names the cause.

use crate::support::{run, Fixture, SUM};

#[test]
fn a_wrong_call_lists_what_is_known() {
    let fixture = Fixture::problem("calls", "judges = ['uva']", SUM);
    for (arguments, message) in [
        ("", "a command is needed"),
        (
            "tset",
            "unknown command `tset`; did you mean `test`?\nThe known ones are bundle, test, stress, new, listen",
        ),
        ("test --failfast", "did you mean `--fail-fast`?"),
        ("test --judge zerojduge", "did you mean `zerojudge`?"),
        ("test q", "unknown problem `q`; the known ones are p"),
        (
            "bundle --judge spoj",
            "the known ones are uva, zerojudge, boj, atcoder, codeforces, rust",
        ),
        ("bundle --judge boj", "no problem lists the judge `boj`"),
        ("stress --debug --judge uva", "--debug is for the native build"),
        ("bundle --jobs 2", "unknown flag `--jobs`"),
        ("test --debug --run cat", "--debug is for the native build"),
        (
            "test --cases nowhere",
            "no cases in nowhere: there is no such folder",
        ),
        ("stress --runs 0", "--runs takes a whole number from 1"),
        ("listen --port 65536", "--port takes a whole number from 0 to 65535"),
        ("test --bin q", "unknown binary `q`; the known ones are p"),
        ("test --bin p --run cat", "--bin and --run each name the solution"),
        ("bundle --no-test --cases x", "does not go with --cases"),
        ("run --input nowhere", "nowhere: "),
        ("run --input p", "p is a folder"),
        ("list p", "`list` takes no arguments"),
        ("remove", "one problem is needed"),
        ("listen 27121", "`listen` takes only --port N"),
        ("test --run pyhton3", "the command cannot be run: "),
    ] {
        assert_eq!(fixture.judge_words(arguments).exits(2).notes(message).stdout, "");
    }
}

#[test]
fn each_command_has_a_help_that_fits_the_screen() {
    let fixture = Fixture::empty("help");
    fixture
        .judge(&["--version"])
        .exits(0)
        .prints(env!("CARGO_PKG_VERSION"));
    for (command, flag) in [
        ("test", "--fail-fast"),
        ("bundle", "--no-test"),
        ("stress", "--seed"),
        ("new", "--stress"),
        ("listen", "--port"),
        ("init", "--from"),
        ("run", "--input"),
        ("add", "--answer"),
        ("list", "judges"),
        ("remove", "--yes"),
    ] {
        for call in [[command, "--help"], [command, "-h"], ["help", command]] {
            fixture
                .judge(&call)
                .exits(0)
                .fits_the_screen()
                .prints(flag)
                .prints(&format!("Example: cargo judge {command}"));
        }
    }
}

#[test]
fn a_wrong_table_names_the_manifest_and_the_key() {
    let fixture = Fixture::problem("tables", "", SUM);
    for (table, message) in [
        (
            "time-limit = 1",
            "did you mean `time-limit-ms`?\nThe known ones are judges, time-limit-ms",
        ),
        (
            "time-limit-ms = 0.5",
            "`time-limit-ms` must be a whole number from 1 to",
        ),
        (
            "memory-limit-mb = -1",
            "`memory-limit-mb` must be a whole number",
        ),
        (
            "compare = 'loose'",
            "the known ones are exact, lines, trimmed, tokens, floats",
        ),
        (
            "compare = 'floats'\ntolerance = 1e9",
            "`tolerance` must be a number from 0 to below 1",
        ),
        (
            "tolerance = 1e-3",
            "`tolerance` needs `compare = \"floats\"`",
        ),
        ("checker = 'a'\ninteractor = 'b'", "so `checker` must go"),
        (
            "interactor = 'b'\ncompare = 'tokens'",
            "so `compare` must go",
        ),
        ("checker = 'a.py'", "`checker`: a.py is no file"),
        (
            "checker = 'Cargo.toml'",
            "is no .py, .c, .cc or .cpp file, and ",
        ),
        ("naive = 1", "`naive` must be a string"),
        ("protocol = 'testlb'", "did you mean `testlib`?"),
        ("ignore-case = 'yes'", "must be true or false"),
        (
            "checker = 'a'\nignore-case = true",
            "so `ignore-case` must go",
        ),
        ("checker = 'absent'", "unknown example `absent`"),
        ("adapter = 'absent.cpp'", "absent.cpp, which is no file"),
        (
            "adapter = 'Cargo.toml'",
            "needs both `adapter` and `grader`",
        ),
    ] {
        fixture.set_table(&format!("judges = ['uva']\n{table}"));
        fixture
            .judge(&["test"])
            .exits(2)
            .notes("p/Cargo.toml: [package.metadata.judge]")
            .notes(message);
    }
}

#[test]
fn no_problem_means_the_current_one_else_all_even_past_a_broken_one() {
    let fixture = Fixture::problem("selection", "judges = ['uva']", SUM);
    fixture.edit("Cargo.toml", "'p'", "'broken', 'p'");
    fixture.package("broken", "[package.metadata.judge]\njudges = []");
    fixture.write("broken/src/main.rs", "");
    fixture
        .judge(&["test"])
        .exits(2)
        .notes("broken/Cargo.toml")
        .prints("p: 1 of 1 passed");
    fixture
        .judge(&["bundle", "--stdout"])
        .exits(2)
        .notes("--stdout needs one problem");
    fixture
        .judge(&["test", "borken"])
        .exits(2)
        .notes("unknown problem `borken`; did you mean `broken`?");
    for (folder, call) in [
        ("p/src", "test"),
        ("testdata/p", "test"),
        ("", "test ./p/"),
        ("broken", "test ../p"),
    ] {
        run(fixture
            .judge_command()
            .args(call.split(' '))
            .current_dir(fixture.root.join(folder)))
        .exits(0);
    }
    run(fixture.judge_command().arg("test").current_dir("/"))
        .exits(2)
        .notes("no workspace here");
}

#[test]
fn a_build_that_fails_shows_its_errors_and_no_warnings() {
    let fixture = Fixture::problem(
        "unbuilt",
        "judges = ['uva']",
        "use std::fs; fn main() { 1 }",
    );
    let ran = fixture
        .judge(&["test"])
        .exits(2)
        .notes("p does not build:\nerror[E0308]")
        .notes("p/src/main.rs:1");
    assert!(!ran.stderr.contains("unused"), "{}", ran.stderr);
}
