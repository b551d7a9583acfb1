//! `test --watch`

use std::io::{self, BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::support::Fixture;

struct Watcher {
    process: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(fixture: &Fixture, problem: &str) -> Watcher {
        let ((reader, writer), (sender, lines)) = (io::pipe().unwrap(), mpsc::channel());
        let mut judge = fixture.judge_command();
        judge.args(["test", problem, "--watch"]);
        judge.stdout(writer.try_clone().unwrap()).stderr(writer);
        thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        Watcher {
            process: judge.spawn().unwrap(),
            lines,
        }
    }

    /// Requires `text` in what is printed until the tool next waits.
    #[track_caller]
    fn reports(&self, text: &str) {
        let lines = (0..).map(|_| self.lines.recv_timeout(Duration::from_secs(120)).unwrap());
        let report = lines
            .take_while(|line| !line.starts_with("watching"))
            .collect::<Vec<_>>()
            .join("\n");
        assert!(report.contains(text), "no `{text}` in:\n{report}");
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

const SOURCES: &str = r#"
-- p/Cargo.toml --
[dependencies]
lib = { path = "../lib" }
-- p/src/main.rs --
#[path = "../../shared/a.rs"] mod a;
fn main() { println!("{}{}{}", lib::L, a::A, include_str!("../tail.txt")) }
-- p/tail.txt --
3
-- shared/a.rs --
pub const A: u8 = "broken";
-- lib/Cargo.toml --
-- lib/src/lib.rs --
pub const L: u8 = 1;
-- other/Cargo.toml --
-- other/src/lib.rs --
"#;

/// A watched problem, whose first build has failed.
fn watched(name: &str) -> (Fixture, Watcher) {
    let fixture = Fixture::workspace(name, SOURCES);
    fixture.case("one", "", "123\n");
    let watcher = Watcher::start(&fixture, "p");
    watcher.reports("p does not build");
    (fixture, watcher)
}

#[test]
fn a_change_to_a_source_a_manifest_or_a_case_starts_a_run() {
    let (fixture, watcher) = watched("watch");
    for (path, old, new, report) in [
        ("shared/a.rs", "\"broken\"", "2", "1 of 1 passed"),
        ("lib/src/lib.rs", "1", "7", "found       723"),
        ("p/tail.txt", "3", "9", "found       729"),
        ("Cargo.toml", "members", "members = =", "error"),
        ("Cargo.toml", "members = =", "members", "found       729"),
        ("testdata/p/one.out", "123", "729", "1 of 1 passed"),
        ("p/src/main.rs", "lib::L", "5", "found       529"),
    ] {
        fixture.edit(path, old, new);
        watcher.reports(report);
    }
    fixture.write("testdata/p/two.in", "");
    watcher.reports("0 of 2 passed");
}

#[test]
fn a_change_to_another_file_starts_no_run() {
    let (fixture, watcher) = watched("watch-others");
    fixture.edit("shared/a.rs", "\"broken\"", "2");
    watcher.reports("1 of 1 passed");
    for path in [
        "other/src/lib.rs",
        "p/log",
        "p/src/.main.rs.swp",
        "p/src/main.rs~",
        "testdata/p/log",
    ] {
        fixture.write(path, "// Nothing.");
    }
    assert!(watcher.lines.recv_timeout(Duration::from_secs(3)).is_err());
}

#[test]
fn an_unknown_problem_is_not_watched() {
    Fixture::workspace("watch-unknown", SOURCES)
        .judge(&["test", "q", "--watch"])
        .exits(2)
        .notes("unknown problem");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_is_cleared_between_runs_of_a_loose_file() {
    let fixture = Fixture::outside_any_workspace("watch-loose");
    // Each run of the solution edits its source, which starts the next.
    let source = fixture.root.join("a.rs");
    fixture.write("a.rs", format!(r#"fn main() {{ std::fs::write({source:?}, "fn main() {{ print!(\"7\") }}").unwrap() }}"#));
    fixture.write("testdata/a/one.in", "");
    fixture.write("testdata/a/one.out", "7");
    let mut command = fixture.judge_command();
    command
        .args(["test", "a.rs", "--watch"])
        .env("TERM", "xterm");
    let shown = crate::support::typing(command, &[("a: 1 of 1 passed", "\x03")]).stdout;
    let (first, second) = shown.split_once("\x1b[2J").unwrap();
    assert!(
        first.contains("0 of 1 passed") && second.starts_with("a.rs has changed"),
        "{shown}"
    );
}

#[test]
fn the_module_of_a_loose_file_is_watched_even_if_it_has_never_compiled() {
    let fixture = Fixture::outside_any_workspace("watch-module");
    fixture.write("a.rs", "mod n;\nfn main() { print!(\"{}\", n::N) }");
    fixture.write("n.rs", "pub const N");
    fixture.write("testdata/a/one.in", "");
    fixture.write("testdata/a/one.out", "7");
    let watcher = Watcher::start(&fixture, "a.rs");
    watcher.reports("does not build");
    fixture.write("n.rs", "pub const N: u8 = 7;");
    watcher.reports("1 of 1 passed");
}
