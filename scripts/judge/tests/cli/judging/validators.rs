//! Checkers and interactors.

use std::{fs, thread};

use crate::support::{repository, Fixture, Ran, BAD_ADDRESS, SUM};

/// Whether the system tells what a program waits for. If not, a deadlock is only a long silence.
const SEES_DEADLOCKS: bool = cfg!(target_os = "linux");

/// A problem whose checker or interactor is `source`, on testkit.
fn with_validator(name: &str, role: &str, source: &str, main: &str) -> Fixture {
    let testkit = repository().join("scripts/testkit");
    let table = format!(
        "judges = ['uva']\n{role} = 'p-judge'\noutput-limit-mb = 16
        [dev-dependencies]\ntestkit = {{ path = {testkit:?} }}"
    );
    let fixture = Fixture::problem(name, &table, main);
    fixture.write("p/examples/p-judge.rs", source);
    fs::remove_file(fixture.root.join("testdata/p/one.out")).unwrap();
    fixture
}

/// The case's input is the validator's script.
fn with_scripted(name: &str, role: &str) -> Fixture {
    let table = format!("judges = ['uva']\n{role} = 'judge.exe'\noutput-limit-mb = 16");
    let fixture = Fixture::problem(name, &table, SUM);
    fixture.helper("p/judge.exe", "obey {1}");
    fixture.remove("testdata/p/one.out");
    fixture
}

fn judge(fixture: &Fixture, input: &str, solution: &str) -> Ran {
    fixture.write("testdata/p/one.in", input);
    fixture.test_puppet(solution, "--time-limit=300")
}

#[test]
fn a_checker_on_testkit_rejects_what_it_cannot_read() {
    let source = "use testkit::{checker, Verdict};
        fn main() {
            checker::run(|case, output| {
                let n: u64 = case.input.read()?;
                Ok(match n % output.read_in(2..=n - 1)? {
                    0 => Verdict::Accept,
                    _ => Verdict::Reject(\"no divisor\".into()),
                })
            })
        }";
    let fixture = with_validator("divisor", "checker", source, SUM);
    for solution in ["echo 3", r"print \s5\r\n\n"] {
        judge(&fixture, "\u{feff}15\r\n", solution).exits(0);
    }
    for (solution, reason) in [
        (
            "echo 4",
            "no divisor\n       input       15\n       output      4\n",
        ),
        (
            "echo 15",
            "output line 1: expected a value from 2 to 14, found \"15\"",
        ),
        ("", "but the output has ended"),
        ("echo 3; echo 5", "output line 2: expected nothing more"),
    ] {
        assert_eq!(
            judge(&fixture, "15", solution)
                .exits(1)
                .prints(reason)
                .verdicts(),
            "WA:one"
        );
    }
    judge(&fixture, "x", "echo 3")
        .exits(2)
        .notes("input line 1: expected a value of type u64");
}

#[test]
fn a_checker_may_ask_for_passes_and_its_faults_are_no_verdicts() {
    let fixture = with_scripted("checker", "checker");
    // The solution adds up the numbers in the script.
    let judge_by = |script| judge(&fixture, script, "read; echo {sum}");
    judge_by("read; if {} >= 84 exit 42").exits(0);
    judge_by("save {3}judgemessage.txt too small; exit 43")
        .exits(1)
        .prints("WA")
        .prints("too small");
    judge_by("stderr echo on stderr; exit 43")
        .exits(1)
        .prints("on stderr");
    judge_by("save {3}nextpass.in exit 43; exit 42")
        .exits(1)
        .prints("pass 2: ");
    for (script, fault) in [
        (
            "read {1}; save {3}nextpass.in {}; exit 42",
            "the checker asks for more than 16 passes",
        ),
        (
            "save {3}nextpass.in; exit 43",
            "the checker wrote nextpass.in, but ended with 43",
        ),
        (
            "exit 0",
            "one.in: the checker ended with exit status: 0, not with 42 or 43",
        ),
        ("crash", &format!("the checker ended with {BAD_ADDRESS}")),
        ("crash", "output      0\n"),
        (r"stderr print lost\e; exit 1", r"stderr      lost\x1b"),
    ] {
        assert_eq!(judge_by(script).exits(2).notes(fault).stdout, "");
    }
}

#[test]
fn a_validator_that_hangs_is_at_fault_and_not_the_solution_that_waits_for_it() {
    thread::scope(|scope| {
        for role in ["checker", "interactor"] {
            scope.spawn(move || {
                let fixture = with_scripted(&format!("hanging-{role}"), role);
                let ran = judge(&fixture, "sleep 1000", "echo 1; cat").exits(2);
                assert_eq!(
                    ran.notes(&format!("the {role} went over the limit of 10000 ms"))
                        .stdout,
                    ""
                );
            });
        }
    });
}

fn guessing(name: &str) -> Fixture {
    let interactor = include_str!("programs/guessing/interactor.rs");
    let fixture = with_validator(
        name,
        "interactor",
        interactor,
        include_str!("programs/guessing/solution.rs"),
    );
    fixture.write("testdata/p/one.in", "1000000 7\n");
    fixture
}

#[test]
fn an_interactive_solution_passes_natively_and_bundled_if_it_flushes() {
    let fixture = guessing("flushing");
    fixture.judge(&["test"]).exits(0);
    fixture.judge(&["bundle"]).exits(0).prints("1 of 1 passed");
    fixture.edit("p/src/main.rs", "output.flush();", "");
    let ran = fixture
        .judge(&["test"])
        .exits(1)
        .prints("interactor  1000000↵\n")
        .prints(if SEES_DEADLOCKS {
            "and flush it"
        } else {
            "query flushed?"
        });
    assert_eq!(ran.verdicts(), "TLE:one");
}

#[test]
fn the_first_mistake_in_a_conversation_gives_the_verdict_on_every_run() {
    let fixture = guessing("mistakes");
    for number in 1..30 {
        fixture.write(&format!("testdata/p/{number}.in"), "1000000 7\n");
    }
    for (solution, verdict, shown) in [
        ("echo 7", "AC", "passed"),
        ("echo 7; drain", "AC", "passed"),
        ("", "WA", "ended while the interactor was waiting"),
        (
            "echo 1",
            "WA",
            "interactor  1000000↵\n       solution    1↵\n       interactor  1↵\n",
        ),
        ("echo 1; exit 3", "RE", "exit status: 3"),
        ("echo 7; exit 3", "RE", "exit status: 3"),
        ("echo 0; exit 3", "WA", "expected a value from 1 to 1000000"),
        (
            "echo 0; sleep 1000",
            "WA",
            "expected a value from 1 to 1000000",
        ),
        (
            "each-line echo 1; exit 3",
            "WA",
            "not found in 20 guesses\n       …\n",
        ),
        ("forever echo 1", "WA", "not found in 20 guesses"),
        ("echo 7 8", "WA", "expected nothing more"),
        // Only Linux tells a deadlock at once.
        #[cfg(target_os = "linux")]
        ("read; print 7; read", "TLE", "solution    7\n"),
    ] {
        let ran = fixture.test_puppet(solution, "--jobs=8").prints(shown);
        assert_eq!(
            ran.verdicts().matches(verdict).count(),
            30,
            "{solution}:\n{}",
            ran.stdout
        );
    }
}

/// An interactor that reads all that it is told.
const LISTENER: &str = "drain; exit 43";

/// Each row is an interactor, a solution, its verdict, and a part of the report.
#[track_caller]
fn assert_conversations(name: &str, rows: &[(&str, &str, &str, &str)]) {
    let fixture = with_scripted(name, "interactor");
    for (interactor, solution, verdict, reason) in rows {
        let ran = judge(&fixture, interactor, solution).prints(reason);
        assert_eq!(
            ran.verdicts(),
            format!("{verdict}:one"),
            "{solution} with {interactor}"
        );
    }
}

#[test]
fn a_conversation_is_held_to_the_limits() {
    assert_conversations(
        "conversation-limits",
        &[
            (LISTENER, "forever zeros 100000", "OLE", "on output"),
            (LISTENER, "sleep 1000", "TLE", "on wall time"),
            (LISTENER, "fork drain; sleep 1000", "TLE", "on wall time"),
            ("exit 42", "sleep 1000", "TLE", "on wall time"),
        ],
    );
}

#[test]
fn a_conversation_is_held_to_its_cpu_time() {
    assert_conversations(
        "conversation-cpu",
        &[(LISTENER, "spin 1000", "TLE", "on CPU time")],
    );
}

#[test]
fn a_flood_from_the_interactor_stalls_only_if_it_reads_no_reply() {
    let flood = "zeros 8000000; exit 42";
    let flood_and_read = "fork zeros 8000000; skip 7990000; exit 42";
    assert_conversations(
        "conversation-floods",
        &[
            (
                flood,
                "cat",
                "TLE",
                if SEES_DEADLOCKS {
                    "the pipes are full"
                } else {
                    "on wall time"
                },
            ),
            (flood, "", "AC", "passed"),
            (flood_and_read, "cat", "AC", "passed"),
        ],
    );
}

#[test]
fn waiting_for_the_interactor_is_free_unless_that_waits_too() {
    // This sleep is longer than the solution's wall time.
    let slow = "sleep 2; echo; read; if {} != EOF exit 42";
    assert_conversations(
        "conversation-waits",
        &[
            (slow, "read; echo", "AC", "passed"),
            (slow, "fork sleep 1000; read; echo", "AC", "passed"),
            (
                "fork sleep 1000; read; exit 43",
                "cat",
                "TLE",
                "is its query flushed?",
            ),
        ],
    );
}

#[test]
fn an_interactor_can_ask_for_another_pass() {
    let interactor = "save {3}nextpass.in exit 43; exit 42";
    assert_conversations(
        "conversation-passes",
        &[(interactor, "echo", "WA", "pass 2: ")],
    );
}

#[test]
fn an_interactor_that_breaks_its_protocol_gives_no_verdict_and_the_report_says_what_came_first() {
    let fixture = with_scripted("broken-interactors", "interactor");
    judge(&fixture, "read; crash", "echo hello; read; exit 1")
        .exits(2)
        .notes(&format!("the interactor ended with {BAD_ADDRESS}"))
        .notes("solution    hello↵");
    let ran = judge(&fixture, "read; exit 1", "")
        .exits(2)
        .notes("the solution had exited with status 0");
    assert!(!ran.stderr.contains("failed first") && !ran.stderr.contains("hint"));
    judge(&fixture, "read; exit 1", "stderr echo why; exit 3")
        .exits(2)
        .notes("RE          exit status: 3\n       stderr      why");
    if SEES_DEADLOCKS {
        judge(&fixture, "read; exit 1", "cat")
            .exits(2)
            .notes("and flush it");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_solution_on_a_thread_waits_as_any_other_does() {
    let fixture = with_scripted("threads", "interactor");
    let main = "fn main() {
        std::thread::spawn(|| match std::io::stdin().lines().next().unwrap().unwrap().as_str() {
            \"park\" => loop { std::thread::park() },
            _ => println!(\"done\"),
        }).join().unwrap()
    }";
    fixture.write("p/src/main.rs", main);
    for (interactor, shown) in [
        ("sleep 2; echo go; read; if {} = done exit 42", "AC"),
        ("read; exit 43", "wait for each other"),
        ("echo park; read; exit 43", "on wall time"),
    ] {
        fixture.write("testdata/p/one.in", interactor);
        fixture.judge(&["test", "--time-limit=200"]).prints(shown);
    }
}
