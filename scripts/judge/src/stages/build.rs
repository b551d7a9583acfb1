//! Makes programs to run: a crate's as Cargo does, and a submission's as its judge does.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::run::Validator;
use super::rustc;
use super::submission::Submission;
use crate::base::error::{bail, error, Result};
use crate::base::json::Json;
use crate::base::scratch::Scratch;
use crate::base::tool::{self, Tool, CARGO, CC, CXX, RUSTC};
use crate::project::judges::{Format, Language};
use crate::project::problem::Problem;
use crate::project::workspace::Target;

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
) -> Result<Built> {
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
        return Ok(Built(messages));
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
pub struct Built(Vec<Json>);

impl Built {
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
        let validator = |(role, example)| {
            self.path_of(example)
                .map(|program| Validator { role, program })
        };
        problem.validator.map(validator).transpose()
    }
}

/// Why this machine cannot test a file in `format`, if it cannot.
pub fn obstacle(format: Format) -> Result<Option<String>> {
    if format == Format::Rust {
        return Ok(None);
    }
    if (ARCH, OS) != ("x86_64", "linux") {
        return Ok(Some(format!(
            "it holds code for x86-64 Linux, and this machine is {ARCH} {OS}"
        )));
    }
    let target = compiler_for(format).ask(&["-dumpmachine"])?;
    let is_right = target.starts_with("x86_64") && target.contains("linux");
    Ok((!is_right).then(|| {
        format!("it holds code for x86-64 Linux, and the compiler makes code for `{target}`")
    }))
}

/// Compiles `submission` in `folder` with a judge's flags, and with the grader if it needs one.
/// `on_build` is called unless the program is in the cache.
pub fn as_judge(
    problem: &Problem,
    submission: &Submission,
    language: &Language,
    folder: &Scratch,
    on_build: impl FnOnce(),
) -> Result<PathBuf> {
    // Judges name the file themselves, and rustc makes the crate's name from it.
    let (source, program) = (submission.format.file_name("Main"), folder.join("Main"));
    folder.write(&source, submission.listing.text())?;
    let command = || judge_command(problem, language, folder);
    // A function task is made of its headers too, wherever they lie.
    let text = match (submission.format, &problem.function_task) {
        (Format::Cpp, Some(_)) => tool::output(command().args(["-E", "-P", &source]))?,
        _ => submission.listing.text().to_owned(),
    };
    let inputs = (text, language, compiler_for(submission.format).identity()?);

    problem
        .cache()
        .provide(&program, &language.label(), inputs, || {
            on_build();
            let mut compiler = command();
            match submission.format {
                Format::Rust => rustc::compile(compiler, &submission.listing, &source, folder),
                Format::C | Format::Cpp => {
                    compiler.args(["-o", "Main", &source]);
                    tool::output(compiler.args(language.libraries())).map(drop)
                }
            }
        })?;
    Ok(program)
}

fn judge_command(problem: &Problem, language: &Language, folder: &Scratch) -> Command {
    let mut compiler = compiler_for(language.format).command();
    compiler.args(language.options());
    match language.edition {
        Some(edition) => compiler.args(["--edition", edition.name()]),
        None => compiler.current_dir(folder.path()),
    };
    if let (Format::Cpp, Some(task)) = (language.format, &problem.function_task) {
        // The task's header lies beside the grader.
        compiler
            .arg(&task.grader)
            .arg("-I")
            .arg(task.grader.parent().unwrap_or(Path::new(".")));
    }
    compiler
}

fn compiler_for(format: Format) -> Tool {
    match format {
        Format::C => CC,
        Format::Cpp => CXX,
        Format::Rust => RUSTC,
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
