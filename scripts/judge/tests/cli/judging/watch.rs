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
    fn start(fixture: &Fixture) -> Watcher {
        let ((reader, writer), (sender, lines)) = (io::pipe().unwrap(), mpsc::channel());
        let mut judge = fixture.judge_command();
        judge.args(["test", "p", "--watch"]);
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

#[test]
fn a_change_to_anything_that_matters_starts_a_run_and_no_other_does() {
    let fixture = Fixture::workspace(
        "watch",
        r#"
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
"#,
    );
    fixture.case("one", "", "123\n");
    let watcher = Watcher::start(&fixture);
    watcher.reports("p does not build");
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
    fixture
        .judge(&["test", "q", "--watch"])
        .exits(2)
        .notes("unknown problem");
}
