//! Machines that lack a compiler, or that cannot run what the judges do.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::support::{run, Fixture, Ran, SUM};

const MAIN: &str = "fn main() { println!(\"3\") }";

/// Runs the tool with a shell script as the program that `variable` names.
fn judge_with(fixture: &Fixture, variable: &str, script: &str, arguments: &[&str]) -> Ran {
    // The shell reads it, because a file that this process has just written may still be busy.
    fixture.write("program.sh", script);
    let program = fixture.root.join("program");
    fixture
        .shell("{ echo '#!/bin/sh'; cat program.sh; } >program")
        .exits(0);
    fs::set_permissions(&program, Permissions::from_mode(0o755)).unwrap();
    run(fixture
        .judge_command()
        .args(arguments)
        .env(variable, program))
}

#[test]
fn a_missing_compiler_is_named_with_its_remedy() {
    let fixture = Fixture::problem("missing", "judges = ['uva']", MAIN);
    let bundle_with =
        |variable, value| run(fixture.judge_command().arg("bundle").env(variable, value)).exits(2);
    bundle_with("CARGO", "no-such-cargo").notes("`no-such-cargo` is needed, but is not installed");
    bundle_with("CC", "no-such-gcc -O2")
        .notes("CC names it")
        .notes("`sudo apt install gcc`");
}

#[test]
fn without_the_judges_target_those_that_take_rust_still_get_their_file() {
    let fixture = Fixture::problem("no-target", "judges = ['uva', 'boj']", MAIN);
    let no_target =
        "case $1 in --print=target-libdir) echo /absent ;; *) exec rustc \"$@\" ;; esac";
    let ran = judge_with(&fixture, "RUSTC", no_target, &["bundle", "--stdout"])
        .exits(2)
        .notes("cannot make p.c")
        .notes("`rustup target add x86_64-unknown-linux-gnu`")
        .notes("1 of 1 passed");
    // The first judge's file was asked for, so no other may take its place.
    assert_eq!(
        (&*ran.stdout, fixture.submitted()),
        ("", vec!["p.rs".into()])
    );
    judge_with(&fixture, "RUSTC", no_target, &["bundle", "--judge=boj"]).exits(0);
}

#[test]
fn with_a_compiler_for_another_machine_the_cases_run_on_the_rust_source() {
    let fixture = Fixture::problem("foreign", "judges = ['zerojudge']", MAIN);
    let script = "test $1 = -dumpmachine && echo arm64-apple-darwin";
    judge_with(&fixture, "CC", script, &["bundle"])
        .exits(0)
        .notes("p.c cannot be compiled or run here")
        .notes("arm64-apple-darwin")
        .prints("of 10240  1 of 1 passed")
        .prints("the C file itself was not run");
    assert_eq!(fixture.submitted(), ["p.c", "p.rs"]);
    judge_with(&fixture, "CC", script, &["test", "--judge=zerojudge"])
        .exits(0)
        .notes("p.c itself is not run");

    fixture.case("wrong", "", "4\n");
    judge_with(&fixture, "CC", script, &["bundle"])
        .exits(1)
        .prints("of 10240  1 of 2 failed");
    assert_eq!(fixture.submitted(), [""; 0]);
}

#[test]
fn this_machines_variables_do_not_reach_a_bundle() {
    let main = "macro_rules! get { ($name:literal) => { option_env!($name).unwrap_or(\"\") } }
        fn main() { println!(\"{}{}\", get!(\"HIDDEN\"), std::option_env!(r\"LOCAL\").unwrap_or(\"3\")) }";
    let fixture = Fixture::problem("variables", "judges = ['uva', 'rust']", main);
    let variables = [("LOCAL", "1"), ("HIDDEN", "2")];
    run(fixture.judge_command().arg("bundle").envs(variables)).exits(0);
}

#[test]
fn rustc_always_runs_in_the_workspace_where_rustup_finds_its_toolchain() {
    let fixture = Fixture::problem("toolchain", "judges = ['uva']", MAIN);
    fixture.remove("target/judge/std");
    let script = "pwd -P >>\"$(dirname \"$0\")/folders\"; exec rustc \"$@\"";
    judge_with(&fixture, "RUSTC", script, &["bundle"])
        .exits(0)
        .notes("preparing the lean std");
    let (folders, root) = (
        fixture.read("folders"),
        fixture.root.canonicalize().unwrap(),
    );
    assert!(
        folders.lines().count() > 2 && folders.lines().all(|folder| root.as_os_str() == folder),
        "{folders}"
    );
}

#[test]
fn a_failure_on_an_untested_compiler_says_how_to_pin_a_tested_one() {
    let fixture = Fixture::problem("future", "judges = ['uva']", MAIN);
    let script = "case \"$*\" in
        --version) echo \"rustc $VERSION (0 2099-01-01)\" ;;
        *--sysroot*) exit 1 ;;
        *) exec rustc \"$@\" ;;
    esac";
    let bundle_on = |version| {
        judge_with(
            &fixture,
            "RUSTC",
            &format!("VERSION={version}; {script}"),
            &["bundle"],
        )
        .exits(2)
    };
    bundle_on("1.200.0")
        .notes("this is Rust 1.200.0")
        .notes("rust-toolchain.toml")
        .notes("channel = \"1.");
    assert!(!bundle_on("1.90.0").stderr.contains("rust-toolchain.toml"));
}

#[test]
fn too_old_a_rust_for_a_c_file_gets_one_line() {
    let fixture = Fixture::problem("past", "judges = ['uva']", MAIN);
    let script = "test $1 = --version && echo 'rustc 1.70.0 (0 2023-05-31)' || exec rustc \"$@\"";
    let ran = judge_with(&fixture, "RUSTC", script, &["bundle"]).exits(2);
    let line =
        "error: cannot make p.c: a C or C++ file needs Rust 1.89 or later, and this is Rust 1.70\n";
    assert!(ran.stderr.ends_with(line), "{}", ran.stderr);
}

#[test]
fn a_file_system_without_locks_stops_no_command_and_loses_no_folder() {
    let fixture = Fixture::problem("no-locks", "judges = ['rust']", SUM);
    let shim = "#include <errno.h>\nint flock(int fd, int how) { errno = EOPNOTSUPP; return -1; }";
    fixture.write("no_locks.c", shim);
    fixture.compile("CC", "gcc", "-shared -fPIC no_locks.c -o no_locks.so");
    fixture.write("target/judge/judge-1-1/in-use", "");
    for arguments in [["test", "--run=echo 3"], ["bundle", "p"], ["new", "q"]] {
        let mut judge = fixture.judge_command();
        run(judge.args(arguments).env("LD_PRELOAD", "./no_locks.so")).exits(0);
    }
    assert!(fixture.root.join("target/judge/judge-1-1").exists());
}
