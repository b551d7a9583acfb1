//! Builds a problem's solution and its helper programs. Cargo is not called for a program whose
//! sources, settings and compiler are as they were when it was last built.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, iter, ptr};

use super::run::Validator;
use crate::base::{error, fingerprint, At, Json, Result, Scratch};
use crate::process::tool::RUSTC;
use crate::project::cargo::{features, Cargo};
use crate::project::inputs::{Hashes, Input};
use crate::project::{Problem, Record, Target};

/// Asking rustc takes most of the time of an unchanged build, so it is asked once for all programs.
static COMPILER: LazyLock<Result<String>> = LazyLock::new(|| RUSTC.identity());

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Release,
    /// A build with overflow checks and debug assertions. It is optimised, so time limits still
    /// apply.
    Checked,
}

impl Profile {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Profile::Release => &["--release"],
            Profile::Checked => &[
                "--config=profile.judge-checked.inherits='release'",
                "--config=profile.judge-checked.overflow-checks=true",
                "--config=profile.judge-checked.debug-assertions=true",
                "--config=profile.judge-checked.debug='line-tables-only'",
                "--profile=judge-checked",
            ],
        }
    }
}

/// Builds the problem's solution. It is built alone, because in a call that builds an example too, Cargo
/// gives it the features that the dev-dependencies ask for.
pub fn solution(problem: &Problem, profile: Profile, scratch: &Scratch) -> Result<PathBuf> {
    let request = Request::new(problem, &[problem.binary], profile);
    Ok(request.programs(scratch)?.path_of(problem.binary))
}

/// Builds the problem's checker or interactor, if it has one.
pub fn validator(problem: &Problem, scratch: &Scratch) -> Result<Option<Validator>> {
    let Some((_, example)) = problem.validator else {
        return Ok(None);
    };
    Ok(helpers(problem, &[example], Profile::Release, scratch)?.validator(problem))
}

/// Builds some of the problem's examples.
pub fn helpers(
    problem: &Problem,
    examples: &[&Target],
    profile: Profile,
    scratch: &Scratch,
) -> Result<Programs> {
    Request::new(problem, examples, profile).programs(scratch)
}

/// A folder of programs that no other build can replace while they run.
pub struct Programs(PathBuf);

impl Programs {
    pub fn path_of(&self, target: &Target) -> PathBuf {
        self.0.join(&target.name)
    }

    pub fn validator(&self, problem: &Problem) -> Option<Validator> {
        let (kind, example) = problem.validator?;
        let program = self.path_of(example);
        Some(Validator { kind, program })
    }
}

/// What one call of Cargo builds: the solution, or some examples.
struct Request<'a> {
    problem: &'a Problem<'a>,
    targets: Vec<&'a Target>,
    arguments: Vec<String>,
    settings: Vec<Input>,
}

impl<'a> Request<'a> {
    fn new(problem: &'a Problem, targets: &[&'a Target], profile: Profile) -> Request<'a> {
        let flag = |target: &&Target| format!("--{}={}", target.kinds.concat(), target.name);
        let command = ["build"].iter().chain(profile.flags()).map(|&it| it.into());
        Request {
            problem,
            targets: targets.to_vec(),
            arguments: command.chain(targets.iter().map(flag)).collect(),
            settings: problem.workspace.settings_of(problem.package),
        }
    }

    /// Brings the programs up to date, and puts them in `scratch`.
    fn programs(&self, scratch: &Scratch) -> Result<Programs> {
        let (problem, settings) = (self.problem, &self.settings);
        let name = format!(
            "{:016x}",
            fingerprint((&problem.package.id, &self.arguments))
        );
        let file = problem.workspace.work_folder().0.join("builds").join(&name);
        let key = (COMPILER.clone()?, settings);

        let cargo = Cargo::lock(problem)?;
        let last = Record::load(&file, &key);
        let known = last.iter().flat_map(|last| last.inputs.0.keys());
        let now = Hashes::of(known.chain(settings).cloned())?;
        let record = match last {
            Some(last) if last.inputs == now => last,
            _ => self.build(&cargo, now).inspect(|it| it.save(&file, &key))?,
        };

        let programs = Programs(scratch.join(&name));
        fs::create_dir_all(&programs.0).at(&programs.0)?;
        for (target, built) in iter::zip(&self.targets, Json::parse(&record.answer)?.strings()) {
            keep(built.as_ref(), &programs.path_of(target))?;
        }
        Ok(programs)
    }

    /// The record's answer lists the programs. They are among its inputs too, because another build may
    /// put others in their place.
    fn build(&self, cargo: &Cargo, known: Hashes) -> Result<Record> {
        if self
            .targets
            .iter()
            .any(|it| ptr::eq(*it, self.problem.binary))
        {
            features::refuse_leaks(self.problem)?;
        }
        let mut inputs = known.clone();
        inputs.0.retain(|input, _| self.settings.contains(input));
        let build = cargo.run(&self.arguments, known)?;
        inputs.0.extend(build.sources.0);

        let mut paths = Vec::new();
        for target in &self.targets {
            let path = executable(&build.messages, target)?;
            inputs.0.extend(Hashes::of([Input::File(path.into())])?.0);
            paths.push(Json::String(path.to_owned()));
        }
        let answer = Json::Array(paths).to_string();
        Ok(Record { answer, inputs })
    }
}

fn executable<'a>(messages: &'a [Json], target: &Target) -> Result<&'a str> {
    let is_about_it = |built: &Json| {
        built["name"].as_str() == Some(&target.name) && built["kind"].strings().eq(&target.kinds)
    };
    let mut messages = messages.iter().filter(|it| is_about_it(&it["target"]));
    let path = messages.find_map(|it| it["executable"].as_str());
    path.ok_or_else(|| error!("Cargo built no program for `{}`", target.name))
}

/// Cargo replaces a program by removing it first, so a link keeps the old one. Some file systems have
/// no links.
fn keep(program: &Path, kept: &Path) -> Result {
    let _ = fs::remove_file(kept);
    let linked = fs::hard_link(program, kept);
    linked
        .or_else(|_| fs::copy(program, kept).map(drop))
        .at(kept)
}
