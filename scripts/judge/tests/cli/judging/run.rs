//! `judge run`

use std::fs::File;

use crate::support::{run, Fixture, Ran};

/// Obeys each line of its input at once.
const OBEDIENT: &str = r#"use std::io::{self, IsTerminal, Write};
    fn depth(n: u32) -> u32 { let frame = std::hint::black_box([n; 250]); if n == 0 { 0 } else { depth(n - 1) + frame[9] % 2 } }
    fn main() {
        for line in io::stdin().lines().map(Result::unwrap) {
            match &*line {
                "bytes" => { io::stdout().write_all(b"\x1b[1m\xff\r\nend").unwrap(); eprint!("\x1b[2m\0\n") }
                "exit" => std::process::exit(3),
                "overflow" => println!("{}", line.len() as u8 + 250),
                "deep" => println!("{}", depth(20_000)),
                "hog" => { let _held = std::hint::black_box(vec![1u8; 100 << 20]); std::thread::sleep(std::time::Duration::from_millis(200)) }
                "sleep" => std::thread::sleep(std::time::Duration::from_millis(1200)),
                "spin" => for n in 0..20_000_000 { std::hint::black_box(n); },
                _ => println!("<{line} {}>", io::stdout().is_terminal()),
            }
        }
    }"#;

fn obedient(name: &str) -> Fixture {
    Fixture::problem(
        name,
        "judges = ['uva']\ntime-limit-ms = 5\nmemory-limit-mb = 64",
        OBEDIENT,
    )
}

fn piped(fixture: &Fixture, lines: &str, flags: &str) -> Ran {
    fixture.judge_in("", &format!("run {flags}"), lines)
}

#[test]
fn both_streams_pass_through_untouched() {
    let fixture = obedient("run-streams");
    fixture.write("in", "bytes");
    let mut judge = fixture.judge_command();
    judge.stdin(File::open(fixture.root.join("in")).unwrap());
    judge.stdout(File::create(fixture.root.join("out")).unwrap());
    let ran = run(judge.arg("run")).exits(0);
    assert_eq!(
        std::fs::read(fixture.root.join("out")).unwrap(),
        b"\x1b[1m\xff\r\nend"
    );
    assert!(ran.stderr.starts_with("\x1b[2m\0\np: "), "{ran:?}");
    ran.notes(" ms, ").notes(" MB\n");
}

#[test]
fn a_file_can_take_the_place_of_stdin() {
    let fixture = obedient("run-input");
    fixture.write("input", "a\ndeep\n");
    let ran = piped(&fixture, "unread", "p --input input").exits(0);
    assert_eq!(ran.stdout, "<a false>\n10000\n");
}

#[test]
fn a_crash_or_too_much_memory_fails() {
    let fixture = obedient("run-verdicts");
    piped(&fixture, "a\nexit", "")
        .exits(1)
        .prints("<a false>")
        .notes("RE, exit status: 3");
    piped(&fixture, "hog", "")
        .exits(1)
        .notes("MLE, over the limit of 64 MB");
    piped(&fixture, "overflow", "").exits(0).prints("2\n");
    piped(&fixture, "overflow", "--debug")
        .exits(1)
        .notes("attempt to add with overflow");
}

#[test]
fn too_much_cpu_time_only_warns() {
    let fixture = obedient("run-time");
    piped(&fixture, "sleep\nspin\na", "")
        .exits(0)
        .prints("<a false>")
        .notes("warning: that is over the limit of 5 ms");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_is_answered_line_by_line_until_ctrl_d_or_ctrl_c() {
    let fixture = obedient("run-terminal");
    let turns = [
        ("Ctrl-D", "one\n"),
        ("<one true>", "two\n"),
        ("<two true>", "\x04"),
    ];
    fixture
        .judge_typing(&["run"], &turns)
        .exits(0)
        .prints(" MB");
    let interrupted =
        fixture.judge_typing(&["run"], &[("Ctrl-D", "one\n"), ("<one true>", "\x03")]);
    assert_eq!(interrupted.status, None);
}

#[test]
fn a_solution_that_does_not_build_is_an_error() {
    let fixture = obedient("run-broken");
    fixture.write("p/src/main.rs", "fn main() { 1 }");
    piped(&fixture, "", "").exits(2).notes("p does not build");
}
