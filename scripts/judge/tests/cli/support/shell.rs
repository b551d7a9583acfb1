//! Runs `sh`, for the tests that are about Linux.

use std::process::Command;

use super::fixture::tool;
use super::{run, Fixture, Ran};

impl Fixture {
    /// Runs a script, in which `$JUDGE` is the tool.
    pub fn shell(&self, script: &str) -> Ran {
        run(self.command("sh").args(["-c", script]).env("JUDGE", tool()))
    }

    /// Runs a script in a copy of the workspace, which has the same path, on a disk with this many
    /// kilobytes free. Returns `None` on a system that does not let a user mount one, but fails there under CI.
    pub fn on_full_disk(&self, kilobytes: usize, script: &str) -> Option<Ran> {
        if self.shell("unshare -rm mount -t tmpfs disk .").status != Some(0) {
            let reason = "`unshare -rm` cannot mount a small disk here";
            assert!(std::env::var_os("CI").is_none(), "{reason}");
            eprintln!("skipped, because {reason}");
            return None;
        }
        let script = format!(
            "root=$PWD; mount -t tmpfs disk \"$root\" && cp -a . \"$root\" && cd \"$root\" || exit
            used=$(df -k --output=used . | tail -n 1)
            mount -o remount,size=$((used + {kilobytes}))k \"$root\" || exit
            {script}"
        );
        let mut unshare = self.command("unshare");
        Some(run(unshare
            .args(["-rm", "sh", "-c", &script])
            .env("JUDGE", tool())))
    }

    /// Writes a shell script that can be run.
    pub fn script(&self, path: &str, body: &str) {
        // A shell writes the file. If this process did, a child that another test forks meanwhile would
        // hold the file open for writing, and it could not be run.
        self.write("target/script", format!("#!/bin/sh\n{body}\n"));
        let mut install = self.command("install");
        run(install.args(["-D", "target/script", path])).exits(0);
    }

    /// Returns the tool, set to run a shell `script` in place of Cargo.
    pub fn judge_with_cargo(&self, script: &str) -> Command {
        self.write("target/cargo.sh", script);
        let mut command = self.judge_command();
        command.env("CARGO", "sh target/cargo.sh");
        command
    }
}
