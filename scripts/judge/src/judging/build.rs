//! Has Cargo build a problem's solution and its helper programs.

use std::path::PathBuf;
use std::process::Command;

use super::run::Validator;
use crate::base::{bail, error, Json, Result};
use crate::process::tool::{self, CARGO};
use crate::project::{Problem, Target};

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Release,
    /// Optimised, so that time limits still make sense, but with overflow checks and debug assertions.
    Checked,
}

/// The problem's own binary.
pub fn native(problem: &Problem, profile: Profile) -> Result<PathBuf> {
    targets(problem, [problem.binary], profile)?.path_of(problem.binary)
}

/// The problem's checker or interactor, if it has one.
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
    select_profile(&mut cargo, profile);
    let output = tool::run(&mut cargo)?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    let messages = stdout
        .lines()
        .map(Json::parse)
        .collect::<Result<Vec<_>>>()?;
    if output.status.success() {
        return Ok(Artifacts(messages));
    }
    // Warnings would bury the errors.
    let diagnostics = messages.iter().map(|it| &it["message"]);
    let errors = diagnostics.filter(|it| {
        it["level"]
            .as_str()
            .is_some_and(|level| level.starts_with("error"))
    });
    bail!(
        "{} does not build:\n{}{}",
        problem.name(),
        String::from_iter(errors.filter_map(|it| it["rendered"].as_str())),
        String::from_utf8_lossy(&output.stderr).trim_end()
    )
}

/// Cargo's messages about a build.
pub struct Artifacts(Vec<Json>);

impl Artifacts {
    pub fn path_of(&self, target: &Target) -> Result<PathBuf> {
        let about_it = self.0.iter().filter(|message| {
            let built = &message["target"];
            built["name"].as_str() == Some(&target.name)
                && built["kind"].strings().eq(&target.kinds)
        });
        let path = about_it
            .filter_map(|message| message["executable"].as_str())
            .next();
        path.map(PathBuf::from)
            .ok_or_else(|| error!("Cargo built no program for `{}`", target.name))
    }

    pub fn validator(&self, problem: &Problem) -> Result<Option<Validator>> {
        let validator = |(kind, example)| {
            self.path_of(example)
                .map(|program| Validator { kind, program })
        };
        problem.validator.map(validator).transpose()
    }
}

fn select_profile(cargo: &mut Command, profile: Profile) {
    match profile {
        Profile::Release => cargo.arg("--release"),
        Profile::Checked => {
            for setting in [
                "inherits='release'",
                "overflow-checks=true",
                "debug-assertions=true",
                "debug='line-tables-only'",
            ] {
                cargo.arg(format!("--config=profile.judge-checked.{setting}"));
            }
            cargo.arg("--profile=judge-checked")
        }
    };
}
