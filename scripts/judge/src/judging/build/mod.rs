//! Builds a problem's solution and its helper programs, unless they are up to date.

mod by_cargo;
mod c_files;
mod python;

use std::fs;
use std::path::{Path, PathBuf};

use super::run::Validator;
use crate::base::{At, Result, Scratch};
use crate::process::CommandLine;
use crate::project::{Helper, Problem, Role};
use by_cargo::Request;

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
    let folder = Request::new(problem, &[problem.binary], profile).programs(scratch)?;
    Ok(folder.join(&problem.binary.name))
}

/// Builds those of the helpers in `roles` that the problem has. `on_compile` gets each C or C++ file that
/// is not in the cache.
pub fn helpers(
    problem: &Problem,
    roles: &[Role],
    profile: Profile,
    scratch: &Scratch,
    on_compile: impl Fn(&Path),
) -> Result<Helpers> {
    let examples = roles
        .iter()
        .filter_map(|&role| problem.package.helper_example(role));
    let examples = Vec::from_iter(examples);
    let folder_of_examples = match examples.is_empty() {
        true => PathBuf::new(),
        false => Request::new(problem, &examples, profile).programs(scratch)?,
    };
    let mut built = Vec::new();
    for &role in roles {
        let command_line = match problem.helper(role)? {
            None => continue,
            Some(Helper::Example(example)) => vec![folder_of_examples.join(&example.name).into()],
            Some(Helper::Executable(program)) => vec![program.into()],
            Some(Helper::Python(source)) => python::command_line(&source)?,
            Some(Helper::Compiled(source, compiler)) => {
                let program = scratch.join(role.key());
                c_files::build(problem.workspace, &source, &compiler, &program, || {
                    on_compile(&source)
                })?;
                vec![program.into()]
            }
        };
        built.push((role, command_line));
    }
    Ok(Helpers(built))
}

/// The files that went into Cargo's last build of the solution, wherever they lie.
pub fn last_sources(problem: &Problem, profile: Profile) -> Vec<PathBuf> {
    let record = Request::new(problem, &[problem.binary], profile).last_record();
    let inputs = record
        .into_iter()
        .flat_map(|record| record.inputs.0.into_keys());
    let files = inputs.filter_map(|input| Some(input.path()?.to_owned()));
    files
        .filter(|file| file.is_file() && !problem.workspace.is_generated(file))
        .collect()
}

/// How to start each helper that was built.
pub struct Helpers(Vec<(Role, CommandLine)>);

impl Helpers {
    pub fn command_line(&self, role: Role) -> Option<CommandLine> {
        let found = self.0.iter().find(|(own, _)| *own == role);
        found.map(|(_, command_line)| command_line.clone())
    }

    pub fn validator(&self, problem: &Problem) -> Option<Validator> {
        problem.package.has_validator().then(|| Validator {
            protocol: problem.protocol,
            checker: self.command_line(Role::Checker),
            interactor: self.command_line(Role::Interactor),
        })
    }
}

/// A build replaces a program by removing it first, so a link keeps the old one. Some file systems have
/// no links.
fn keep(program: &Path, kept: &Path) -> Result {
    let _ = fs::remove_file(kept);
    let linked = fs::hard_link(program, kept);
    linked
        .or_else(|_| fs::copy(program, kept).map(drop))
        .at(kept)
}
