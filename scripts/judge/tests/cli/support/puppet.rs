//! Builds `programs/puppet.rs`, which stands in for solutions and helpers.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use super::{program, repository, run, Fixture, Ran};

/// A folder with `puppet`, and on Windows with a `cat` that is one too.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let fixture = Fixture::without_builds("puppet");
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition=2021", "--out-dir"])
        .arg(&fixture.root);
    run(rustc.arg(repository().join("scripts/judge/tests/cli/support/programs/puppet.rs")))
        .exits(0);
    if cfg!(windows) {
        fs::hard_link(
            fixture.root.join("puppet.exe"),
            fixture.root.join("cat.exe"),
        )
        .unwrap();
        fixture.write("cat.steps", "cat");
    }
    fixture.root
});

/// The flag that has `test` judge the puppet on `script`. Both `sh` and cmd take these quotes.
pub fn puppet(script: &str) -> String {
    format!("--run=puppet \"{script}\"")
}

pub(super) fn search_path() -> OsString {
    let usual = env::var_os("PATH").unwrap();
    env::join_paths([FOLDER.clone()].into_iter().chain(env::split_paths(&usual))).unwrap()
}

impl Fixture {
    /// Makes a program that obeys `script`. For Windows's sake, `path` should end in `.exe`.
    pub fn helper(&self, path: &str, script: &str) {
        self.write(&path.replace(".exe", ".steps"), script);
        fs::hard_link(FOLDER.join(program("puppet")), self.root.join(path)).unwrap();
    }

    /// Runs `test` with `flags`, on a solution that obeys `script`.
    pub fn test_puppet(&self, script: &str, flags: &str) -> Ran {
        let mut judge = self.judge_command();
        run(judge
            .args(["test", &puppet(script)])
            .args(flags.split_whitespace()))
    }
}
