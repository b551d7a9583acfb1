//! Has Cargo build a problem's solution and its helper programs.

use std::path::PathBuf;

use super::run::Validator;
use crate::base::{error, Json, Result};
use crate::project::{cargo, Problem, Target};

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
    let mut cargo = cargo::command("build", problem);
    for target in targets {
        cargo.arg(format!("--{}={}", target.kinds.concat(), target.name));
    }

    match profile {
        Profile::Release => cargo.arg("--release"),
        Profile::Checked => cargo.args(CHECKED_PROFILE),
    };
    cargo::messages(&mut cargo, problem).map(Artifacts)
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
