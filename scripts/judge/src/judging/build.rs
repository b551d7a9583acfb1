//! Has Cargo build a problem's solution and its helper programs.

use std::path::PathBuf;

use super::run::Validator;
use crate::base::{bail, error, Json, Result};
use crate::process::tool::{self, CARGO};
use crate::project::{Problem, Target};

const CHECKED_PROFILE: [&str; 5] = [
    "--config=profile.judge-checked.inherits='release'",
    "--config=profile.judge-checked.overflow-checks=true",
    "--config=profile.judge-checked.debug-assertions=true",
    "--config=profile.judge-checked.debug='line-tables-only'",
    "--profile=judge-checked",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Release,
    /// A build with overflow checks and debug assertions. It is optimised, so time limits still
    /// apply.
    Checked,
}

/// Builds the problem's solution.
pub fn native(problem: &Problem, profile: Profile) -> Result<PathBuf> {
    targets(problem, [problem.binary], profile)?.path_of(problem.binary)
}

/// Builds the problem's checker or interactor, if it has one.
pub fn validator(problem: &Problem) -> Result<Option<Validator>> {
    match problem.validator {
        Some((_, example)) => targets(problem, [example], Profile::Release)?.validator(problem),
        None => Ok(None),
    }
}

/// Builds some of the problem's binaries and examples, with one call of Cargo.
pub fn targets<'a>(
    problem: &Problem,
    targets: impl IntoIterator<Item = &'a Target>,
    profile: Profile,
) -> Result<Artifacts> {
    let mut cargo = CARGO.command();
    cargo.args(["build", "--quiet", "--color=never", "--message-format=json"]);
    for target in targets {
        cargo.arg(format!("--{}={}", target.kinds.concat(), target.name));
    }
    cargo.arg("--manifest-path").arg(&problem.package.manifest);
    match profile {
        Profile::Release => cargo.arg("--release"),
        Profile::Checked => cargo.args(CHECKED_PROFILE),
    };
    let output = tool::run(&mut cargo)?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    let messages: Vec<Json> = stdout.lines().map(Json::parse).collect::<Result<_>>()?;
    if output.status.success() {
        return Ok(Artifacts(messages));
    }
    // Warnings would bury the errors.
    let is_error = |message: &&Json| {
        let level = message["level"].as_str();
        level.is_some_and(|level| level.starts_with("error"))
    };
    let errors = messages.iter().map(|it| &it["message"]).filter(is_error);
    bail!(
        "{} does not build:\n{}{}",
        problem.name(),
        String::from_iter(errors.filter_map(|it| it["rendered"].as_str())),
        String::from_utf8_lossy(&output.stderr).trim_end()
    )
}

/// Cargo's messages about a build, which say where its programs are.
pub struct Artifacts(Vec<Json>);

impl Artifacts {
    pub fn path_of(&self, target: &Target) -> Result<PathBuf> {
        let is_about_it = |built: &Json| {
            built["name"].as_str() == Some(&target.name)
                && built["kind"].strings().eq(&target.kinds)
        };
        let mut messages = self.0.iter().filter(|it| is_about_it(&it["target"]));
        let path = messages.find_map(|it| it["executable"].as_str().map(PathBuf::from));
        path.ok_or_else(|| error!("Cargo built no program for `{}`", target.name))
    }

    pub fn validator(&self, problem: &Problem) -> Result<Option<Validator>> {
        let Some((kind, example)) = problem.validator else {
            return Ok(None);
        };
        let program = self.path_of(example)?;
        Ok(Some(Validator { kind, program }))
    }
}
