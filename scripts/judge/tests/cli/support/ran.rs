//! Runs a command, and makes assertions on what it did.

use std::process::Command;

#[derive(Debug)]
pub struct Ran {
    /// A program that a signal ended has no status.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Ran {
        assert_eq!(
            self.status,
            Some(status),
            "\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Requires `text` on stdout, where results go.
    #[track_caller]
    pub fn prints(self, text: &str) -> Ran {
        assert!(has(&self.stdout, text), "no `{text}` in:\n{}", self.stdout);
        self
    }

    /// Requires every line of both streams to fit 80 columns.
    #[track_caller]
    pub fn fits_the_screen(self) -> Ran {
        for line in self.stdout.lines().chain(self.stderr.lines()) {
            assert!(line.chars().count() <= 80, "too wide: {line}");
        }
        self
    }

    /// Each case's line, as `VERDICT:name`.
    pub fn verdicts(&self) -> String {
        let lines = self
            .stdout
            .lines()
            .filter(|line| line.starts_with("  ") && line.ends_with(" MB"));
        let verdicts = lines.map(|line| {
            let cells = line
                .split("  ")
                .map(str::trim)
                .filter(|cell| !cell.is_empty());
            cells.take(2).collect::<Vec<_>>().join(":")
        });
        verdicts.collect::<Vec<_>>().join(" ")
    }

    /// Requires `text` on stderr.
    #[track_caller]
    pub fn notes(self, text: &str) -> Ran {
        assert!(has(&self.stderr, text), "no `{text}` in:\n{}", self.stderr);
        self
    }
}

/// On Windows, a path may have backslashes for the slashes of `text`.
fn has(stream: &str, text: &str) -> bool {
    stream.contains(text)
        || stream
            .replace(std::path::MAIN_SEPARATOR, "/")
            .contains(text)
}

pub fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    Ran {
        status: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}
