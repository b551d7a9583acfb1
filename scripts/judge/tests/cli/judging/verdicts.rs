//! The verdicts of `test`, and what it measures.

use std::fs;
use std::path::Path;

use crate::support::{run, Fixture, SUM};

#[test]
fn each_wrong_solution_gets_the_verdict_that_it_is_named_for() {
    let table = "judges = ['uva']\ntime-limit-ms = 500\nmemory-limit-mb = 32\noutput-limit-mb = 1";
    let fixture = Fixture::problem("wrong", table, SUM);
    // The task is to add the numbers from 1 to n.
    fixture.case("one", "1\n", "1\n");
    fixture.case("large", "4000000000\n", "8000000002000000000\n");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/judging/programs/wrong");
    for (name, reason) in [
        ("wa_overflow", "first difference at line 1, column 2\n"),
        (
            "pe_no_line_break",
            "no final line break, and UVa requires one",
        ),
        ("tle_one_by_one", "over the limit of 500 ms on CPU time"),
        (
            "mle_keeps_every_number",
            "over the limit of 32 MB on memory\n",
        ),
        ("mle_recursion", "on memory, most of it stack"),
        ("ole_debug_output", "over the limit of 1 MB on output"),
        ("re_small_table", "exit status: 101"),
    ] {
        fixture.write(
            "p/src/main.rs",
            fs::read(folder.join(name).with_extension("rs")).unwrap(),
        );
        let verdict = name.split('_').next().unwrap().to_uppercase();
        let on_one = if verdict == "PE" { "PE" } else { "AC" };
        // A backtrace would take the panic over the memory limit.
        let ran = run(fixture
            .judge_command()
            .arg("test")
            .env("RUST_BACKTRACE", "1"))
        .exits(1)
        .prints(reason);
        assert_eq!(ran.verdicts(), format!("{verdict}:large {on_one}:one"));
    }
}

#[test]
fn any_command_is_judged_on_its_stdout_and_its_end() {
    let table = "judges = ['zerojudge', 'uva']\nmemory-limit-mb = 16\noutput-limit-mb = 1";
    let fixture = Fixture::problem("verdicts", table, SUM);
    for (command, verdict, reason) in [
        ("echo noise >&2; echo 3", "AC", "p: 1 of 1 passed\n"),
        ("head -c 5000000 /dev/zero >&2; echo 3", "AC", "passed"),
        ("echo 3; sleep 100 &", "AC", "passed"),
        ("true", "WA", "the output is empty"),
        (
            "echo 3; echo 4",
            "WA",
            "line 2, column 1: the answer has ended",
        ),
        ("head -c 1048576 /dev/zero", "WA", "line 1"),
        ("echo ' 3'", "PE", "found       ·3↵"),
        (
            "echo 3; echo why >&2; exit 3",
            "RE",
            "exit status: 3\n       stderr      why",
        ),
        ("kill -SEGV $$", "RE", "signal: 11 (SIGSEGV)"),
        (
            "sh -c 'kill -ABRT $$'; exit",
            "RE",
            "a shell's report of signal: 6 (SIGABRT)",
        ),
        ("yes", "OLE", "on output"),
        ("head -c 1048577 /dev/zero", "OLE", "on output"),
        ("trap '' XFSZ; yes; true", "OLE", "on output"),
        ("yes > file", "OLE", "on output"),
        ("exec tail /dev/zero", "MLE", "on memory"),
        (
            "head -c 50000000 /dev/zero | tail | sleep 100",
            "MLE",
            "on memory",
        ),
    ] {
        let ran = fixture.judge(&["test", "--run", command]).prints(reason);
        assert_eq!(
            ran.exits((verdict != "AC").into()).verdicts(),
            format!("{verdict}:one"),
            "{command}"
        );
    }
    fixture
        .judge(&["test", "--judge=zerojudge", "--run", "printf ' 3'"])
        .exits(0);
}

#[test]
fn endless_output_that_runs_out_of_time_first_is_still_ole() {
    let fixture = Fixture::problem("slow-flood", "judges = ['uva']", SUM);
    let slow_flood = "--run=head -c 100000 /dev/zero; while :; do :; done";
    fixture
        .judge(&["test", "--time-limit=100", slow_flood])
        .prints("OLE")
        .prints("printed 0.1 MB");
}

#[test]
fn an_exit_status_is_never_taken_for_a_signal() {
    let main = "fn main() { std::process::exit(std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap()) }";
    let fixture = Fixture::problem("exit-statuses", "judges = ['uva']", main);
    for status in ["137", "152", "153"] {
        fixture.case(status, status, "");
    }
    for flags in [&[][..], &["--run=exit $(cat)"]] {
        let ran = fixture.judge(&[&["test", "--only=1"], flags].concat());
        assert_eq!(ran.exits(1).verdicts(), "RE:137 RE:152 RE:153");
    }
}

#[test]
fn boj_forgives_one_space_at_the_end_of_a_line() {
    let fixture = Fixture::problem("trailing-space", "judges = ['boj']", SUM);
    fixture.case("one", "3 \n", "3\n");
    fixture.case("two", "3  \n", "3\n");
    for table in [
        "judges = ['boj']",
        "judges = ['uva']\ncompare = 'trailing-space'",
    ] {
        fixture.set_table(table);
        let ran = fixture.judge(&["test", "--run=cat"]);
        assert_eq!(ran.exits(1).verdicts(), "AC:one PE:two");
    }
}

#[test]
fn a_problem_may_choose_its_comparison() {
    let fixture = Fixture::problem("floats", "judges = ['uva']\ncompare = 'floats'", SUM);
    fixture.case("one", "2000000000.5", "2e9\n");
    fixture.case("two", "nan\n", "1\n");
    assert_eq!(
        fixture.judge(&["test", "--run=cat"]).verdicts(),
        "AC:one WA:two"
    );
}

#[test]
fn time_and_memory_are_those_of_all_the_solutions_processes_and_no_others() {
    let fixture = Fixture::problem("usage", "judges = ['uva']", SUM);
    let usage = |flags: &[&str]| {
        let stdout = fixture.judge(&[&["test"], flags].concat()).stdout;
        let words: Vec<_> = stdout.split_whitespace().collect();
        (
            words[0].to_owned(),
            words[2].parse::<u32>().unwrap(),
            words[4].parse::<f64>().unwrap(),
        )
    };
    let (verdict, milliseconds, _) = usage(&[
        "--time-limit=300",
        "--run=(while :; do :; done &); sleep 100",
    ]);
    assert!(
        verdict == "TLE" && milliseconds >= 300,
        "{verdict} {milliseconds}"
    );
    let (verdict, milliseconds, _) = usage(&["--time-limit=300", "--run=sleep 0.4; echo 3"]);
    assert!(
        verdict == "AC" && milliseconds < 300,
        "{verdict} {milliseconds}"
    );
    let (.., megabytes) = usage(&["--run=head -c 41943040 /dev/zero | tail >/dev/null"]);
    assert!((40.0..50.0).contains(&megabytes), "{megabytes}");

    // The list of these cases takes the tool several times the memory that the solution may use.
    for number in 0..4000 {
        fixture.case(
            &format!("{0}/{0}/{0}/{0}/{number}", "x".repeat(200)),
            "",
            "",
        );
    }
    fixture
        .judge(&["test", "--only=one", "--memory-limit=4", "--run=echo 3"])
        .exits(0);
}

#[test]
fn a_solution_may_echo_megabytes_or_read_nothing() {
    let fixture = Fixture::problem("long-lines", "judges = ['uva']\nmemory-limit-mb = 8", SUM);
    let line = "x".repeat(8 << 20) + "\n";
    fixture.case("one", &line, &line);
    fixture.judge(&["test", "--run=cat"]).exits(0);
    fixture.case("one", &line, "3\n");
    fixture.judge(&["test", "--run=echo 3"]).exits(0);
}

#[test]
fn the_stack_may_take_the_memory_limit_and_debug_checks_overflow() {
    let main = "
        fn depth(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(&[depth(n - 1); 16])[0] + 1 } }
        fn main() { println!(\"{}\", depth(1_000_000) as u8 + 195); }";
    let fixture = Fixture::problem("native", "judges = ['uva']", main);
    fixture.judge(&["test"]).exits(0);
    let mut command = fixture.judge_command();
    run(command
        .args(["test", "--debug"])
        .env("RUST_BACKTRACE", "full"))
    .exits(1)
    .prints("RE")
    .prints("attempt to add with overflow")
    .prints("test p --debug --only one\n");
}

#[test]
fn zerojudge_counts_memory_that_is_never_touched() {
    let main = "fn main() {
        common_io::run(|input, output| {
            let table = std::hint::black_box(vec![0_u8; input.read::<usize>()? << 20]);
            Ok(output.line(table[1] + 3))
        });
    }";
    let fixture = Fixture::problem("address-space", "judges = ['uva', 'zerojudge']", main);
    fixture.case("large", "300", "3\n");
    fixture.case("none", "0", "3\n");
    let judge_as = |judge| fixture.judge(&["test", "--judge", judge]);
    assert_eq!(
        judge_as("uva").prints("this is a panic").verdicts(),
        "AC:large RE:none AC:one"
    );
    assert_eq!(
        judge_as("zerojudge")
            .prints("256 MB on address space")
            .verdicts(),
        "MLE:large RE:none AC:one"
    );
}
