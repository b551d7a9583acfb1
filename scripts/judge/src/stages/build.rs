//! Makes programs to run: a crate's as Cargo does, and a submission's as its judge does.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::submission::Submission;
use crate::base::error::{error, Result};
use crate::base::json::Json;
use crate::base::scratch::Scratch;
use crate::base::tool;
use crate::project::judges::{Format, Language};
use crate::project::problem::Problem;

#[derive(Clone, Copy)]
pub enum Profile {
    Release,
    /// Optimised, so that time limits still make sense, but with overflow checks and debug assertions.
    Checked,
}

/// The problem's own binary.
pub fn native(problem: &Problem, profile: Profile) -> Result<PathBuf> {
    cargo_build(problem, ["--bin", &problem.binary.name], profile)
}

/// The problem's checker, if it has one.
pub fn checker(problem: &Problem) -> Result<Option<PathBuf>> {
    let built = problem
        .checker
        .map(|example| cargo_build(problem, ["--example", &example.name], Profile::Release));
    built.transpose()
}

/// Compiles `submission` in `folder` with a judge's flags, and with the grader if it needs one.
pub fn as_judge(
    problem: &Problem,
    submission: &Submission,
    language: &Language,
    folder: &Scratch,
) -> Result<PathBuf> {
    // Judges name the file themselves, and rustc makes the crate's name from it.
    let source = submission.format.file_name("Main");
    folder.write(&source, &submission.text)?;
    let mut compiler = match submission.format {
        Format::C => tool::cc(),
        Format::Cpp => tool::cxx(),
        Format::Rust => tool::rustc(),
    };
    compiler.current_dir(folder.path()).arg(source);
    if let (Format::Cpp, Some(task)) = (submission.format, &problem.function_task) {
        // The task's header lies beside the grader.
        compiler
            .arg(&task.grader)
            .arg("-I")
            .arg(task.grader.parent().unwrap_or(Path::new(".")));
    }
    let compiled = tool::output(
        compiler
            .args(language.flags.split(' '))
            .args(["-o", "Main"]),
    );
    blame_crate_first(problem, compiled).map(|_| folder.join("Main"))
}

/// If `result` is a failure and the crate itself does not compile, gives Cargo's errors instead:
/// they point into the user's files, not into a generated one.
pub fn blame_crate_first<T>(problem: &Problem, result: Result<T>) -> Result<T> {
    result.map_err(|failure| native(problem, Profile::Release).err().unwrap_or(failure))
}

fn cargo_build(problem: &Problem, target: [&str; 2], profile: Profile) -> Result<PathBuf> {
    let mut cargo = tool::cargo();
    cargo
        .args([
            "build",
            "--quiet",
            "--message-format=json-render-diagnostics",
        ])
        .args(target);
    cargo.arg("--manifest-path").arg(&problem.package.manifest);
    select_profile(&mut cargo, profile);
    for line in tool::output(&mut cargo)?.lines() {
        let message = Json::parse(line)?;
        match (
            message["target"]["name"].as_str(),
            message["executable"].as_str(),
        ) {
            (Some(name), Some(executable)) if name == target[1] => return Ok(executable.into()),
            _ => {}
        }
    }
    Err(error!("Cargo built no program for `{}`", target[1]))
}

fn select_profile(cargo: &mut Command, profile: Profile) {
    match profile {
        Profile::Release => cargo.arg("--release"),
        Profile::Checked => {
            for setting in [
                "inherits='release'",
                "overflow-checks=true",
                "debug-assertions=true",
            ] {
                cargo.arg(format!("--config=profile.judge-checked.{setting}"));
            }
            cargo.arg("--profile=judge-checked")
        }
    };
}
