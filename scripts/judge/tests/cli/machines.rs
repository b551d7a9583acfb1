//! Machines that lack a compiler, or that cannot run what the judges do.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::support::{run, Fixture, Ran};

const MAIN: &str = "fn main() { common_io::run(|_, output| Ok(output.line(\"3\"))) }";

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
fn a_missing_compiler_or_target_is_named_with_its_remedy() {
    let fixture = Fixture::problem("missing", "judges = ['uva']", MAIN);
    let bundle_with =
        |variable, value| run(fixture.judge_command().arg("bundle").env(variable, value)).exits(2);
    bundle_with("CARGO", "no-such-cargo").notes("`no-such-cargo` is needed, but is not installed");
    bundle_with("CC", "no-such-gcc -O2")
        .notes("CC names it")
        .notes("`sudo apt install gcc`");

    let no_target =
        "case $1 in --print=target-libdir) echo /absent ;; *) exec rustc \"$@\" ;; esac";
    judge_with(&fixture, "RUSTC", no_target, &["bundle"])
        .exits(2)
        .notes("`rustup target add x86_64-unknown-linux-gnu`");
}

#[test]
fn with_a_compiler_for_another_machine_the_file_is_written_untested() {
    let fixture = Fixture::problem("foreign", "judges = ['zerojudge']", MAIN);
    let script = "test $1 = -dumpmachine && echo arm64-apple-darwin";
    judge_with(&fixture, "CC", script, &["bundle"])
        .exits(0)
        .notes("p.c was not compiled and not tested")
        .notes("arm64-apple-darwin")
        .prints("of 10240  untested");
    assert_eq!(fixture.submitted(), ["p.c", "p.rs"]);
    judge_with(&fixture, "CC", script, &["test", "--judge=zerojudge"])
        .exits(2)
        .notes("cannot test p.c");
}

#[test]
fn this_machines_variables_do_not_reach_a_bundle() {
    let main = "fn main() { println!(\"{}\", std::option_env! ( r\"LOCAL\" ).unwrap_or(\"3\")) }";
    let fixture = Fixture::problem("variables", "judges = ['rust']", main);
    run(fixture.judge_command().arg("bundle").env("LOCAL", "1")).exits(0);
}
