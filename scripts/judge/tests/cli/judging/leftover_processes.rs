//! Nothing is left running, however a run ends.

use std::fs::File;
use std::process::{Child, Stdio};

use crate::support::{eventually, puppet, Fixture, SUM};

/// Leaves a child, and a grandchild whose parent has gone. Each holds a lock for as long as it lives.
const SLEEPERS: &str = "fork lock a, sleep 1000; fork obey orphan; await a.taken; await b.taken";

fn problem(name: &str) -> Fixture {
    let fixture = Fixture::problem(name, "judges = ['uva']", SUM);
    fixture.write("orphan", "fork lock b, sleep 1000");
    fixture
}

fn are_sleepers_gone(fixture: &Fixture) -> bool {
    let is_free = |name| {
        File::open(fixture.root.join(name))
            .unwrap()
            .try_lock()
            .is_ok()
    };
    is_free("a") && is_free("b")
}

#[test]
fn after_a_pass() {
    let fixture = problem("leftovers");
    fixture
        .test_puppet(&format!("{SLEEPERS}; echo 3"), "")
        .exits(0);
    assert!(are_sleepers_gone(&fixture));
}

#[test]
fn after_a_timeout() {
    let fixture = problem("timeout");
    fixture
        .test_puppet(&format!("{SLEEPERS}; sleep 1000"), "--time-limit=500")
        .exits(1)
        .prints("TLE")
        .prints("2000 ms on wall time");
    assert!(are_sleepers_gone(&fixture));
}

#[test]
fn after_the_first_failure_under_fail_fast() {
    let fixture = problem("fail-fast");
    fixture.case("one", "first", "3\n");
    fixture.case("two", "second", "3\n");
    fixture.write("first", "await a.taken; await b.taken");
    fixture.write("second", format!("{SLEEPERS}; sleep 1000"));
    fixture
        .test_puppet("read; obey {}", "--fail-fast --jobs=2 --time-limit=3600000")
        .exits(1)
        .prints("0 of 2 passed, 1 WA, 1 not run");
    assert!(are_sleepers_gone(&fixture));
}

/// Starts the tool on a `solution` that leaves the sleepers, and has `end` end it.
fn assert_gone_after(fixture: &Fixture, solution: &str, end: impl Fn(&mut Child)) {
    let mut command = fixture.judge_command();
    command.args(["test", "--time-limit=100000", solution]);
    let mut judge = command.stdout(Stdio::null()).spawn().unwrap();
    let has_started = |name| fixture.root.join(name).exists();
    eventually("the sleepers have started", || {
        has_started("a.taken") && has_started("b.taken")
    });
    assert!(!are_sleepers_gone(fixture));
    end(&mut judge);
    assert!(!judge.wait().unwrap().success());
    eventually("the sleepers are gone", || are_sleepers_gone(fixture));
}

#[test]
fn after_the_tool_is_killed() {
    let solution = puppet(&format!("{SLEEPERS}; sleep 1000"));
    assert_gone_after(&problem("killed"), &solution, |judge| judge.kill().unwrap());
}

#[test]
#[cfg(target_os = "linux")]
fn after_the_tool_is_interrupted_even_if_they_have_left_their_group() {
    let fixture = problem("interrupted");
    let solution = format!("--run=setsid puppet '{SLEEPERS}' & sleep 1000");
    // Ctrl-C ends the tool as SIGTERM does, but a test that runs in the background ignores SIGINT.
    assert_gone_after(&fixture, &solution, |judge| {
        fixture
            .shell(&format!("kill -TERM {}", judge.id()))
            .exits(0);
    });
}
