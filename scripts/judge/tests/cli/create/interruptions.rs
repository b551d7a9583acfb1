//! `new` and `listen` when they are interrupted, killed, or short of space.

use std::process::Command;

use crate::support::extension::{page, Listener};
use crate::support::{run, Fixture, SUM};

fn workspace(name: &str) -> Fixture {
    let fixture = Fixture::problem(name, "judges = ['uva']", SUM);
    fixture.cargo("generate-lockfile");
    fixture
        .shell("mkdir target/before && cp -R Cargo.* p testdata target/before")
        .exits(0);
    fixture
}

fn reset(fixture: &Fixture) {
    fixture
        .shell("rm -rf Cargo.* [pqs]* testdata && cp -R target/before/* .")
        .exits(0);
}

/// Returns the tool, set up so that both it and Cargo get `signal` after this many `calls` of Cargo.
fn signalled_judge(fixture: &Fixture, signal: &str, calls: usize) -> Command {
    let script = format!(
        "cargo \"$@\" && echo >> target/calls || exit
        [ $(wc -l < target/calls) != {calls} ] || kill -{signal} $PPID $$"
    );
    fixture.write("target/calls", "");
    fixture.judge_with_cargo(&script)
}

/// Does `attempt` with 1, 2, 3 and so on, for as long as it returns that it was cut short.
fn at_each_step(fixture: &Fixture, attempt: impl Fn(usize) -> bool) {
    let is_cut_short = |step: &usize| {
        reset(fixture);
        attempt(*step)
    };
    assert!((1..).take_while(is_cut_short).count() > 3);
}

const NEW: [&str; 3] = ["new", "q", "--stress"];

#[test]
fn an_interruption_leaves_nothing_half_made() {
    let fixture = workspace("new-interrupted");
    let before = fixture.snapshot();
    at_each_step(&fixture, |calls| {
        let is_ended = run(signalled_judge(&fixture, "TERM", calls).args(NEW))
            .status
            .is_none();
        assert_eq!(fixture.snapshot() == before, is_ended);
        is_ended
    });
}

#[test]
fn new_completes_what_a_killed_run_has_left_and_keeps_what_was_written_since() {
    let fixture = workspace("new-killed");
    fixture.judge(&NEW).exits(0);
    let complete = fixture.snapshot();
    at_each_step(&fixture, |calls| {
        if run(signalled_judge(&fixture, "KILL", calls).args(NEW))
            .status
            .is_some()
        {
            return false;
        }
        fixture.cargo("metadata --no-deps --format-version=1");
        let (mut expected, solution) = (complete.clone(), "q/src/main.rs");
        if fixture.root.join(solution).exists() {
            fixture.write(solution, SUM);
            expected.insert(solution.into(), SUM.into());
        }
        fixture.judge(&NEW).exits(0);
        assert_eq!(fixture.snapshot(), expected);
        true
    });
    fixture
        .judge(&["new", "q"])
        .exits(2)
        .notes("already has a crate");
}

#[test]
fn a_second_import_completes_what_a_killed_one_has_left() {
    let fixture = workspace("listen-killed");
    let page = page("Sum", "a", &[("1 2", "3")]).replace("false", "true");
    let listener = Listener::start(fixture.judge_command());
    listener.post(&page);
    let complete = fixture.snapshot();
    at_each_step(&fixture, |calls| {
        // `listen` calls Cargo once before it listens.
        let interrupted = Listener::start(signalled_judge(&fixture, "KILL", calls + 1));
        let is_killed = interrupted.post(&page).is_empty();
        assert_eq!(listener.post(&page), "200 sum");
        assert_eq!(fixture.snapshot(), complete);
        is_killed
    });
}

#[test]
fn new_is_all_or_nothing_on_a_full_disk() {
    let fixture = workspace("new-full-disk");
    fixture.shell("rm -r target").exits(0);
    let listing = "find . -path ./target -prune -o -print -type f -exec cksum {} ';' | sort";
    let script = format!("\"$JUDGE\" new q --stress >&2; status=$?; {listing}; exit $status");
    let Some(all) = fixture.on_full_disk(1000, &script) else {
        return;
    };
    let (all, nothing) = (all.exits(0).stdout, fixture.shell(listing).stdout);
    let succeeds = |kilobytes| {
        let ran = fixture.on_full_disk(kilobytes, &script).unwrap();
        let is_made = ran.status == Some(0);
        assert_eq!(&ran.stdout, if is_made { &all } else { &nothing });
        if !is_made {
            ran.exits(2).notes("No space left on device");
        }
        is_made
    };
    assert!((0..1000).step_by(4).position(succeeds).unwrap() > 2);
}
