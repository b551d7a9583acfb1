//! Nothing is left running, however a run ends.

use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use crate::support::{Fixture, SUM};

/// Leaves one sleeper in its process group and one outside it, and notes their numbers in `pids`.
const SLEEPERS: &str =
    "sleep 1000 & echo $! > new; setsid sleep 1000 & echo $! >> new; mv new pids; wait";

/// Polls for what must soon be true.
fn eventually(what: &str, is_true: impl Fn() -> bool) {
    for _ in 0..3000 {
        if is_true() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("never true: {what}");
}

fn are_sleepers_gone(fixture: &Fixture) -> bool {
    let pids = fixture.read("pids");
    assert_eq!(pids.lines().count(), 2);
    pids.lines()
        .all(|pid| !fs::exists(format!("/proc/{pid}")).unwrap())
}

#[test]
fn after_a_timeout() {
    let fixture = Fixture::problem("timeout", "judges = ['uva']", SUM);
    fixture
        .judge(&["test", "--time-limit=100", "--run", SLEEPERS])
        .exits(1)
        .prints("TLE")
        .prints("1200 ms on wall time");
    assert!(are_sleepers_gone(&fixture));
}

#[test]
fn after_the_first_failure_under_fail_fast() {
    let fixture = Fixture::problem("fail-fast", "judges = ['uva']", SUM);
    fixture.case("one", "until [ -e pids ]; do sleep 0.01; done", "3\n");
    fixture.case("two", SLEEPERS, "3\n");
    fixture
        .judge(&[
            "test",
            "--fail-fast",
            "--jobs=2",
            "--time-limit=3600000",
            "--run=sh",
        ])
        .exits(1)
        .prints("0 of 2 passed, 1 WA, 1 not run");
    assert!(are_sleepers_gone(&fixture));
}

#[test]
fn after_the_tool_is_interrupted_or_killed() {
    // Ctrl-C ends the tool as SIGTERM does, but a test that runs in the background ignores SIGINT.
    for signal in ["TERM", "KILL"] {
        let fixture = Fixture::problem("interrupted", "judges = ['uva']", SUM);
        let mut command = fixture.judge_command();
        command.args(["test", "--time-limit=100000", "--run", SLEEPERS]);
        let mut judge = command
            .stdout(Stdio::null())
            .process_group(0)
            .spawn()
            .unwrap();
        eventually("the sleepers have started", || {
            fixture.root.join("pids").exists()
        });
        fixture
            .shell(&format!("kill -{signal} -{}", judge.id()))
            .exits(0);
        assert_eq!(judge.wait().unwrap().code(), None);
        eventually("the sleepers are gone", || are_sleepers_gone(&fixture));
    }
}
