//! The verdicts of `test`, and what it measures.

use std::fs;
use std::path::Path;

use crate::support::{puppet, run, Fixture, BAD_ADDRESS, RUNS_C, SUM};

/// Requires each solution in `programs/wrong` to get the verdict that it is named for, with that reason.
fn assert_wrong(name: &str, solutions: &[(&str, &str)]) {
    let table = "judges = ['uva']\ntime-limit-ms = 500\nmemory-limit-mb = 32\noutput-limit-mb = 1";
    let fixture = Fixture::problem(name, table, SUM);
    // The task is to add the numbers from 1 to n.
    fixture.case("one", "1\n", "1\n");
    fixture.case("large", "4000000000\n", "8000000002000000000\n");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/judging/programs/wrong");
    for (name, reason) in solutions {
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
fn each_wrong_solution_gets_the_verdict_that_it_is_named_for() {
    let solutions = [
        ("wa_overflow", "first difference at line 1, column 2\n"),
        (
            "pe_no_line_break",
            "no final line break, and UVa requires one",
        ),
        (
            "mle_keeps_every_number",
            "over the limit of 32 MB on memory\n",
        ),
        ("ole_debug_output", "over the limit of 1 MB on output"),
        ("re_small_table", "exit status: 101"),
    ];
    assert_wrong("wrong", &solutions);
}

#[test]
fn a_slow_loop_is_over_its_cpu_time_and_an_endless_recursion_over_its_memory() {
    // Only Linux tells the size of a stack that is still growing.
    let on_stack = if cfg!(target_os = "linux") {
        "on memory, most of it stack"
    } else {
        "on memory"
    };
    let solutions = [
        ("tle_one_by_one", "over the limit of 500 ms on CPU time"),
        ("mle_recursion", on_stack),
    ];
    assert_wrong("endless", &solutions);
}

/// Each row is a flag with a solution, its verdict, and a part of the report.
fn assert_verdicts(name: &str, rows: &[(String, &str, &str)]) {
    let table = "judges = ['zerojudge', 'uva']\nmemory-limit-mb = 32\noutput-limit-mb = 1";
    let fixture = Fixture::problem(name, table, SUM);
    for &(ref flag, verdict, reason) in rows {
        let ran = fixture.judge(&["test", flag]).prints(reason);
        assert_eq!(
            ran.exits((verdict != "AC").into()).verdicts(),
            format!("{verdict}:one"),
            "{flag}"
        );
    }
    fixture
        .test_puppet(r"print \s3", "--judge=zerojudge")
        .exits(0);
}

#[test]
fn any_command_is_judged_on_its_stdout_and_its_end() {
    let rows = [
        ("stderr echo noise; echo 3", "AC", "p: 1 of 1 passed\n"),
        ("stderr zeros 5000000; echo 3", "AC", "passed"),
        ("echo 3; fork sleep 100", "AC", "passed"),
        ("", "WA", "the output is empty"),
        (
            "echo 3; echo 4",
            "WA",
            "line 2, column 1: the answer has ended",
        ),
        ("zeros 1048576", "WA", "line 1"),
        (r"echo \s3", "PE", "found       ·3↵"),
        (
            "echo 3; stderr echo why; exit 3",
            "RE",
            "exit status: 3\n       stderr      why",
        ),
        ("crash", "RE", BAD_ADDRESS),
        ("forever zeros 1000", "OLE", "on output"),
        ("zeros 1048577", "OLE", "on output"),
        ("forever hog 1", "MLE", "on memory"),
        ("fork hog 50, sleep 100; sleep 100", "MLE", "on memory"),
    ];
    assert_verdicts(
        "verdicts",
        &rows.map(|(script, verdict, reason)| (puppet(script), verdict, reason)),
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_shells_signals_and_files_count_too() {
    let rows = [
        (
            "sh -c 'kill -ABRT $$'; exit",
            "RE",
            "a shell's report of signal: 6 (SIGABRT)",
        ),
        ("trap '' XFSZ; yes; true", "OLE", "on output"),
        ("yes > file", "OLE", "on output"),
    ];
    assert_verdicts(
        "shell-verdicts",
        &rows.map(|(command, verdict, reason)| (format!("--run={command}"), verdict, reason)),
    );
}

#[test]
fn endless_output_that_runs_out_of_time_first_is_still_ole() {
    let fixture = Fixture::problem("slow-flood", "judges = ['uva']", SUM);
    fixture
        .test_puppet("zeros 100000; spin 1000", "--time-limit=100")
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
    for flags in [&[][..], &[&*puppet("read; exit {}")]] {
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
fn cpu_time_and_memory_are_those_of_all_the_solutions_processes() {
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
        &puppet("fork fork spin 1000; sleep 100"),
    ]);
    assert!(
        verdict == "TLE" && milliseconds >= 300,
        "{verdict} {milliseconds}"
    );
    let (verdict, milliseconds, _) = usage(&["--time-limit=300", &puppet("sleep 0.4; echo 3")]);
    assert!(
        verdict == "AC" && milliseconds < 300,
        "{verdict} {milliseconds}"
    );
    let (.., megabytes) = usage(&[&puppet("fork hog 40, save done, sleep 9; await done")]);
    assert!((40.0..50.0).contains(&megabytes), "{megabytes}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_tools_own_memory_is_not_the_solutions() {
    let fixture = Fixture::problem("own-memory", "judges = ['uva']", SUM);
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
    let fixture = Fixture::problem("long-lines", "judges = ['uva']\nmemory-limit-mb = 16", SUM);
    let line = "x".repeat(16 << 20) + "\n";
    fixture.case("one", &line, &line);
    fixture.judge(&["test", "--run=cat"]).exits(0);
    fixture.case("one", &line, "3\n");
    fixture.test_puppet("echo 3", "").exits(0);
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
#[cfg(not(target_os = "macos"))]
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
        judge_as("uva")
            .prints(if RUNS_C {
                "this is a panic"
            } else {
                "panicked"
            })
            .verdicts(),
        "AC:large RE:none AC:one"
    );
    assert_eq!(
        judge_as("zerojudge")
            .prints("256 MB on address space")
            .verdicts(),
        "MLE:large RE:none AC:one"
    );
}
