//! Has Cargo build a problem from its present source.
//!
//! Cargo reuses an output that is newer than its sources, which is wrong after `mv old.rs main.rs`, and
//! when two workspaces share a target folder. So for each [unit](Unit) that Cargo builds, the tool notes
//! a digest of the contents of its inputs and outputs. If Cargo reuses a unit that does not match its
//! digest, the unit's outputs are removed, and Cargo runs again.

mod dep_info;
pub mod features;
mod unit;

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::SystemTime;

use super::inputs::{Hashes, Input};
use super::Problem;
use crate::base::{bail, At, Json, Result};
use crate::process::machine;
use crate::process::tool::{self, CARGO};
use unit::Unit;

/// The tool gives up if the sources change during each of this many builds.
const MAX_ROUNDS: usize = 8;

/// While this lives, no other run of the tool builds in the same target folder.
pub struct Cargo<'a> {
    problem: &'a Problem<'a>,
    _lock: File,
}

pub struct Build {
    pub messages: Vec<Json>,
    /// The user's files and variables that went into the build, as they were then.
    pub sources: Hashes,
}

impl<'a> Cargo<'a> {
    pub fn lock(problem: &'a Problem) -> Result<Cargo<'a>> {
        // The other locks are named after crates, and no crate's name has a dot.
        let _lock = problem.workspace.work_folder().lock(".build", || {})?;
        Ok(Cargo { problem, _lock })
    }

    /// Runs `cargo build` or `cargo check`. If that fails, the error holds the compiler's errors.
    /// `known` may hold sources that have just been hashed, so that no change to them can be missed.
    pub fn run(&self, arguments: &[impl AsRef<OsStr>], known: Hashes) -> Result<Build> {
        self.run_until_fresh(CARGO.command().args(arguments).arg("--quiet"), known)
    }

    /// Checks the solution and all its libraries for these `lints`, and returns Cargo's messages.
    pub fn lint(&self, lints: &[&str]) -> Result<Vec<Json>> {
        let flags: Vec<String> = lints
            .iter()
            .map(|lint| format!("--force-warn={lint}"))
            .collect();
        let mut cargo = CARGO.command();
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        // Only with `-vv` does Cargo repeat the warnings of a downloaded crate that it has checked before.
        cargo.args(["check", "-vv", "--bin", &self.problem.binary.name]);
        cargo.args([
            "--config=profile.judge-lint.inherits='release'",
            "--profile=judge-lint",
        ]);
        Ok(self
            .run_until_fresh(&mut cargo, Hashes::default())?
            .messages)
    }

    fn run_until_fresh(&self, cargo: &mut Command, mut known: Hashes) -> Result<Build> {
        cargo
            .arg("--manifest-path")
            .arg(&self.problem.package.manifest);
        cargo.args(["--color=never", "--message-format=json"]);

        let mut removed = HashSet::new();
        for _ in 0..MAX_ROUNDS {
            let start = SystemTime::now();
            let output = tool::run(cargo)?;
            let stdout = String::from_utf8_lossy(&output.stdout);
            // A procedural macro may print lines of its own.
            let messages = Vec::from_iter(stdout.lines().filter_map(|line| Json::parse(line).ok()));
            let units = Unit::list(self.problem.workspace, &messages, start)?;
            let sources = Hashes::of(units.iter().flat_map(|unit| unit.sources.clone()))?;
            let round = Round {
                start,
                before: &known,
                after: &sources,
                removed: &removed,
            };
            // A stale library can also be why a build fails, so this comes before the errors.
            let stale = self.find_stale(&units, &round)?;
            if stale.is_empty() {
                self.require_success(&output, &messages)?;
                return Ok(Build { messages, sources });
            }
            for unit in stale {
                unit.remove_outputs()?;
                removed.insert(unit.id.clone());
            }
            known = sources;
        }
        let name = self.problem.name();
        bail!("the source of {name} changed during each of {MAX_ROUNDS} builds")
    }

    /// Notes the digests of the units that are known to be right, and returns the others.
    fn find_stale<'u>(&self, units: &'u [Unit], round: &Round) -> Result<Vec<&'u Unit<'u>>> {
        let folder = self.problem.workspace.work_folder().0.join("digests");
        fs::create_dir_all(&folder).at(&folder)?;
        let mut stale = Vec::new();
        for unit in units {
            let file = folder.join(unit.digest_name());
            let digest = unit.digest(units, round.after).to_le_bytes();
            if round.has_built(unit) {
                fs::write(&file, digest).at(&file)?;
            } else if !fs::read(&file).is_ok_and(|noted| noted == digest) {
                stale.push(unit);
            }
        }
        Ok(stale)
    }

    fn require_success(&self, output: &Output, messages: &[Json]) -> Result {
        if output.status.success() {
            return Ok(());
        }
        // Warnings would bury the errors.
        let is_error = |message: &&Json| {
            let level = message["level"].as_str();
            level.is_some_and(|level| level.starts_with("error"))
        };
        let errors = messages.iter().map(|it| &it["message"]).filter(is_error);
        let mut causes = String::from_iter(errors.filter_map(|it| it["rendered"].as_str()));
        causes += String::from_utf8_lossy(&output.stderr).trim_end();
        if output.status.code().is_none() {
            causes += &format!("Cargo ended with {}", output.status);
        }
        if let Some(shortage) = machine::shortage_in(&causes) {
            causes += &format!("\nThe cause seems to lie with the machine: {shortage}");
        }
        bail!("{} does not build:\n{causes}", self.problem.name())
    }
}

/// One call of Cargo.
struct Round<'a> {
    start: SystemTime,
    before: &'a Hashes,
    after: &'a Hashes,
    /// The units whose outputs an earlier round removed.
    removed: &'a HashSet<PathBuf>,
}

impl Round<'_> {
    /// Whether Cargo built `unit` anew, and none of its sources was saved meanwhile.
    fn has_built(&self, unit: &Unit) -> bool {
        let is_unchanged = |source: &Input| match self.before.0.get(source) {
            Some(hash) => self.after.0.get(source) == Some(hash),
            None => !source.was_touched_since(self.start),
        };
        (unit.is_new || self.removed.contains(&unit.id)) && unit.sources.iter().all(is_unchanged)
    }
}
