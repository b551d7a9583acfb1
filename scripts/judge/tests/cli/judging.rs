//! The verdicts of `test`.

use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use crate::support::{Fixture, SUM};

const SLEEPER: &str = "sleep 100 & echo $! > pid.new; mv pid.new pid; wait";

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

fn assert_sleeper_dies(fixture: &Fixture) {
    let status = format!("/proc/{}/status", fixture.read("pid").trim());
    eventually("the sleeper is dead", || {
        fs::read_to_string(&status).map_or(true, |text| text.contains("zombie"))
    });
}

#[test]
fn each_wrong_solution_gets_its_verdict() {
    let table = "judges = ['zerojudge', 'uva']\nmemory-limit-mb = 16\noutput-limit-mb = 1";
    let fixture = Fixture::problem("verdicts", table, SUM);
    for (command, verdict, reason) in [
        ("echo 4", "WA", "expected  3↵\n       found     4↵"),
        ("true", "WA", "the output ends before line 1"),
        ("printf '\\033[2J\\377'", "WA", "found     \\u{1b}[2J\\xff"),
        ("echo ' 3'", "PE", "found     ·3↵"),
        ("printf 3", "PE", "line 1, column 2"),
        (
            "echo 3; echo why >&2; exit 3",
            "RE",
            "exit status: 3\n       stderr: why",
        ),
        ("kill -SEGV $$", "RE", "SIGSEGV"),
        ("yes", "OLE", "limit on output"),
        ("exec tail /dev/zero", "MLE", "limit on memory"),
        (
            "head -c 50000000 /dev/zero | tail | sleep 100",
            "MLE",
            "limit on memory",
        ),
    ] {
        fixture
            .judge(&["test", "--run", command])
            .exits(1)
            .prints(&format!("  {verdict} "))
            .prints(reason);
    }
    fixture
        .judge(&["test", "--time-limit=50", "--run", "while :; do :; done"])
        .exits(1)
        .prints("TLE");
    fixture
        .judge(&["test", "--run", "echo noise >&2; echo 3"])
        .exits(0)
        .prints("p: 1 of 1 passed");
    fixture
        .judge(&["test", "--judge=zerojudge", "--run", "printf ' 3'"])
        .exits(0);
}

#[test]
fn one_cases_long_output_does_not_count_as_anothers_memory() {
    let fixture = Fixture::problem("long-lines", "judges = ['uva']\nmemory-limit-mb = 8", SUM);
    let line = "x".repeat(6_000_000) + "\n";
    for name in ["one", "two", "three", "four", "five", "six"] {
        fixture.case(name, &line, &line);
    }
    fixture.judge(&["test", "--jobs=3", "--run=cat"]).exits(0);
}

#[test]
fn the_first_wrong_line_is_shown_with_the_one_before() {
    let fixture = Fixture::problem("difference", "judges = ['uva']", SUM);
    let lines: String = (1..=1000).map(|n| format!("line {n}\n")).collect();
    fixture.case("one", &lines.replace("501", "5O1"), &lines);
    fixture.judge(&["test", "--run=cat"]).exits(1).prints(
        "first difference at line 501, column 7
       after     line·500↵
       expected  line·501↵
       found     line·5O1↵\n",
    );
}

#[test]
fn nothing_is_left_running_after_a_timeout_or_ctrl_c() {
    let fixture = Fixture::problem("sleeper", "judges = ['uva']", SUM);
    fixture
        .judge(&["test", "--time-limit=100", "--run", SLEEPER])
        .exits(1)
        .prints("TLE")
        .prints("wall time");
    assert_sleeper_dies(&fixture);

    fs::remove_file(fixture.root.join("pid")).unwrap();
    let mut command = fixture.judge_command();
    let mut judge = command
        .args(["test", "--time-limit=100000", "--run", SLEEPER])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    eventually("the sleeper has started", || {
        fixture.root.join("pid").exists()
    });
    // Not SIGINT, which shares the handler: a test run in the background inherits it as ignored.
    fixture
        .shell(&format!("kill -TERM {}", judge.id()))
        .exits(0);
    assert_eq!(judge.wait().unwrap().code(), None);
    assert_sleeper_dies(&fixture);
}

#[test]
fn the_stack_may_take_the_memory_limit_and_debug_checks_overflow() {
    let main = "
        fn depth(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(&[depth(n - 1); 16])[0] + 1 } }
        fn main() { println!(\"{}\", depth(1_000_000) as u8 + 195); }";
    let fixture = Fixture::problem("native", "judges = ['uva']", main);
    fixture.judge(&["test"]).exits(0);
    fixture
        .judge(&["test", "--debug"])
        .exits(1)
        .prints("RE")
        .prints("attempt to add with overflow");
}

#[test]
fn cases_run_in_natural_order_and_can_be_picked() {
    let fixture = Fixture::problem("picking", "judges = ['uva']", SUM);
    for name in ["10", "2", "1", "예제 1/a.b"] {
        fixture.case(name, if name == "2" { "wrong\n" } else { "x\n" }, "x\n");
    }
    fixture.write("testdata/p/upper.IN", "x\n");
    fixture.write("testdata/p/upper.OUT", "\u{feff}x\r\n");
    fixture.case("one", "", "");
    let verdicts = |flags: &[&str], status| {
        let stdout = fixture
            .judge(&[&["test", "--run=cat"], flags].concat())
            .exits(status)
            .stdout;
        let lines = stdout.lines().filter(|line| line.ends_with(" MB"));
        let verdicts = lines.map(|line| {
            line.split("  ")
                .filter(|cell| !cell.is_empty())
                .take(2)
                .map(str::trim)
                .collect::<Vec<_>>()
                .join(":")
        });
        verdicts.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        verdicts(&["--jobs=3"], 1),
        "AC:1 WA:2 AC:10 AC:one AC:upper AC:예제 1/a.b"
    );
    assert_eq!(verdicts(&["--fail-fast"], 1), "AC:1 WA:2");
    assert_eq!(verdicts(&["--only=1"], 0), "AC:1");
    assert_eq!(verdicts(&["--only=p*r"], 0), "AC:upper");
    fixture
        .judge(&["test", "--only=nothing"])
        .exits(2)
        .notes("no case matches `nothing`");
}

#[test]
fn a_checker_may_ask_for_passes_and_its_faults_are_no_verdicts() {
    let fixture = Fixture::problem("checker", "judges = ['uva']\nchecker = 'p-checker'", SUM);
    // The case's input is the checker's script, so one build serves for every behaviour.
    fixture.write(
        "p/examples/p-checker.rs",
        "fn main() {
            let status = std::process::Command::new(\"sh\").args(std::env::args().skip(1)).status();
            std::process::exit(status.unwrap().code().unwrap());
        }",
    );
    fs::remove_file(fixture.root.join("testdata/p/one.out")).unwrap();
    let judge_by = |script| {
        fixture.write("testdata/p/one.in", script);
        fixture.judge(&["test", "--run=wc -l"])
    };
    judge_by("[ $(cat) = 1 ] && exit 42\n").exits(0);
    judge_by("echo too small > \"$2judgemessage.txt\"; exit 43")
        .exits(1)
        .prints("WA")
        .prints("too small");
    judge_by("printf '\\n\\n[ $(cat) = 2 ] && exit 43' > \"$2nextpass.in\"; exit 42")
        .exits(1)
        .prints("pass 2: ");
    judge_by("cp \"$0\" \"$2nextpass.in\"; exit 42")
        .exits(2)
        .notes("the checker asks for more than 16 passes");
    judge_by("echo lost >&2; exit 0")
        .exits(2)
        .notes("one.in: the checker failed (exit status: 0): lost");
}
