//! Runs Cargo on a problem, and reads its messages.

use std::process::Command;

use super::Problem;
use crate::base::{bail, Json, Result};
use crate::process::tool::{self, CARGO};

/// A call of `cargo build` or `cargo check` for the problem's package.
pub fn command(subcommand: &str, problem: &Problem) -> Command {
    let mut cargo = CARGO.command();
    cargo.args([
        subcommand,
        "--quiet",
        "--color=never",
        "--message-format=json",
    ]);
    cargo.arg("--manifest-path").arg(&problem.package.manifest);
    cargo
}

/// Runs a [`command`]. If the build fails, the error holds the compiler's errors.
pub fn messages(cargo: &mut Command, problem: &Problem) -> Result<Vec<Json>> {
    let output = tool::run(cargo)?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    // A procedural macro may print lines of its own.
    let messages = Vec::from_iter(stdout.lines().filter_map(|line| Json::parse(line).ok()));
    if output.status.success() {
        return Ok(messages);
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
