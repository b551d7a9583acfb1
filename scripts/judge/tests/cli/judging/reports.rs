//! What `test` prints, on a terminal and off it.

use crate::support::{Fixture, SUM};

/// The lines under the heading of the only case, without their indent.
fn details(fixture: &Fixture, input: impl AsRef<[u8]>, answer: &str) -> String {
    fixture.write("testdata/p/one.in", input);
    fixture.write("testdata/p/one.out", answer);
    let stdout = fixture.judge(&["test", "--run=cat"]).exits(1).stdout;
    stdout
        .lines()
        .filter_map(|line| line.strip_prefix("       "))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn a_difference_is_shown_in_its_place_with_nothing_hidden() {
    let fixture = Fixture::problem("difference", "judges = ['uva']", SUM);
    let lines: String = (1..=1000).map(|n| format!("line {n}\n")).collect();
    assert_eq!(
        details(&fixture, lines.replace("501", "5O1"), &lines),
        "first difference at line 501, column 7
line 499    line·499↵
line 500    line·500↵
expected    line·501↵
found       line·5O1↵
                  ^
input       in testdata/p/one.in
rerun       cargo judge test p --run cat --only one"
    );
    // On Windows, the CRLF of a command's output counts as LF.
    #[cfg(unix)]
    assert_eq!(
        details(
            &fixture,
            b"\xed\x95\x9c\t\x1b[2J\xff\xc2\xb7\r\n8\n",
            "한 x\r\n"
        ),
        r"first difference at line 1, column 2
expected    한·x↵
found       한\t\x1b[2J\xff\u{b7}\r↵
              ^
input       한\t\x1b[2J\xff·\r
            8
hint        the solution gets the input's CRLF line ends as they are
rerun       cargo judge test p --run cat --only one"
    );
    let ended = details(&fixture, "a\n", "a\nb\n");
    assert!(ended.starts_with("the output ends before line 2 of the answer\nline 1      a↵\n"));
    assert!(
        ended.contains("expected    b↵\nfound       (the end)\n"),
        "{ended}"
    );
}

#[test]
fn a_long_line_is_cut_around_the_difference() {
    let fixture = Fixture::problem("cut", "judges = ['uva']", SUM);
    let line = |middle| format!("{}{middle}{}\n", "가".repeat(100_000), "z".repeat(500));
    let (before, after) = ("가".repeat(14), "z".repeat(28));
    let shown = details(&fixture, line('너'), &line('나'));
    let wanted = format!(
        "first difference at line 1, column 100001
expected    …{before}나{after}…
found       …{before}너{after}…
{:41}^\n",
        ""
    );
    assert!(shown.starts_with(&wanted), "{shown}");
}

/// A hundred cases, of which `failures` get WA under `cat`, and the last PE if any do.
fn many_cases(name: &str, failures: usize) -> Fixture {
    let fixture = Fixture::problem(name, "judges = ['uva']", SUM);
    for number in 1..100 {
        fixture.case(
            &number.to_string(),
            if number <= failures { "no\n" } else { "x\n" },
            "x\n",
        );
    }
    fixture.case("one", if failures > 0 { "x" } else { "x\n" }, "x\n");
    fixture
}

#[test]
fn of_many_cases_only_failures_are_listed_and_only_some_in_full() {
    let passed = many_cases("many", 0).judge(&["test", "--run=cat"]).exits(0);
    assert!(passed.stdout.starts_with("p: 100 of 100 passed; at most "));
    assert_eq!((passed.stdout.lines().count(), &*passed.stderr), (1, ""));

    let failed = many_cases("many", 50)
        .judge(&["test", "--run=cat"])
        .exits(1);
    let listed: String = (1..=30).map(|number| format!("WA:{number} ")).collect();
    assert_eq!(failed.verdicts(), listed + "PE:one");
    assert_eq!(failed.stdout.matches("rerun").count(), 6);
    failed.prints("and 20 more, not listed\np: 49 of 100 passed, 1 PE, 50 WA; at most ");
}

#[test]
#[cfg(target_os = "linux")]
fn colour_and_the_progress_bar_are_for_a_terminal_only() {
    let fixture = many_cases("terminal", 1);
    let shown = |term, no_color| {
        let mut command = fixture.judge_command();
        command
            .args(["test", "--run=cat"])
            .env("TERM", term)
            .env("NO_COLOR", no_color);
        crate::support::on_a_terminal(command)
    };
    let (colour, bar) = ("\x1b[1;31mWA \x1b[0m", "] 0/100 \x1b[K");
    let coloured = shown("xterm", "");
    assert!(
        coloured.contains(colour) && coloured.contains(bar),
        "{coloured:?}"
    );
    let plain = shown("xterm", "1");
    assert!(!plain.replace("\x1b[K", "").contains('\x1b'), "{plain:?}");
    assert!(
        plain.contains(bar) && plain.contains("\r\x1b[Kp: 98 of 100 passed"),
        "{plain:?}"
    );

    let piped = fixture.judge(&["test", "--run=cat"]);
    for text in [shown("dumb", ""), piped.stdout + &piped.stderr] {
        assert!(
            text.contains("98 of 100") && !text.contains('\x1b'),
            "{text:?}"
        );
    }
}

#[test]
#[cfg(unix)]
fn many_jobs_get_the_open_files_that_they_need() {
    let tool = env!("CARGO_BIN_EXE_judge");
    let call = format!("ulimit -Sn 64; {tool:?} test --jobs=50 --run='sleep 0.2; cat'");
    many_cases("jobs", 0)
        .shell(&call)
        .exits(0)
        .prints("100 of 100 passed");
}
