//! Has Cargo build a problem's solution or its examples. Cargo is not called for a program whose
//! sources, settings and compiler are as they were when it was last built.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{fs, iter, ptr};

use super::{keep, Profile};
use crate::base::{error, fingerprint, At, Json, Result, Scratch};
use crate::process::tool::RUSTC;
use crate::project::cargo::{features, Cargo};
use crate::project::inputs::{Hashes, Input};
use crate::project::{Problem, Record, Target};

/// Asking rustc takes most of the time of an unchanged build, so it is asked once for all programs.
static COMPILER: LazyLock<Result<String>> = LazyLock::new(|| RUSTC.identity());

/// What one call of Cargo builds: the solution, or some examples.
pub struct Request<'a> {
    problem: &'a Problem<'a>,
    targets: Vec<&'a Target>,
    arguments: Vec<String>,
    settings: Vec<Input>,
}

impl<'a> Request<'a> {
    pub fn new(problem: &'a Problem, targets: &[&'a Target], profile: Profile) -> Request<'a> {
        let flag = |target: &&Target| format!("--{}={}", target.kinds.concat(), target.name);
        let command = ["build"].iter().chain(profile.flags()).map(|&it| it.into());
        Request {
            problem,
            targets: targets.to_vec(),
            arguments: command.chain(targets.iter().map(flag)).collect(),
            settings: problem.workspace.settings_of(problem.package),
        }
    }

    /// Brings the programs up to date, and returns a folder in `scratch` that has each under the name of
    /// its target. No other build can replace them there.
    pub fn programs(&self, scratch: &Scratch) -> Result<PathBuf> {
        let (problem, settings) = (self.problem, &self.settings);
        let (file, key) = (self.record_file(), self.record_key()?);
        let cargo = Cargo::lock(problem)?;
        let last = Record::load(&file, &key);
        let known = last.iter().flat_map(|last| last.inputs.0.keys());
        let now = Hashes::of(known.chain(settings).cloned())?;
        let record = match last {
            Some(last) if last.inputs == now => last,
            _ => self.build(&cargo, now).inspect(|it| it.save(&file, &key))?,
        };

        let folder = scratch.join(&self.name());
        fs::create_dir_all(&folder).at(&folder)?;
        for (target, built) in iter::zip(&self.targets, Json::parse(&record.answer)?.strings()) {
            keep(built.as_ref(), &folder.join(&target.name))?;
        }
        Ok(folder)
    }

    /// The record of the last build that succeeded.
    pub fn last_record(&self) -> Option<Record> {
        Record::load(&self.record_file(), self.record_key().ok()?)
    }

    fn name(&self) -> String {
        let request = (&self.problem.package.id, &self.arguments);
        format!("{:016x}", fingerprint(request))
    }

    fn record_file(&self) -> PathBuf {
        let folder = self.problem.workspace.work_folder().0.join("builds");
        folder.join(self.name())
    }

    fn record_key(&self) -> Result<(String, &[Input])> {
        Ok((COMPILER.clone()?, &self.settings))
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
