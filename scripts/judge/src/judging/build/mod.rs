//! Builds a problem's solution and its helper programs.

mod c_files;
mod python;

use std::fs;
use std::path::{Path, PathBuf};

use super::run::Validator;
use crate::base::{error, link_or_copy, At, Result, Scratch};
use crate::process::{Invocation, ProgramKind};
use crate::project::cargo::{self, Profile};
use crate::project::{Helper, Problem, Role};

pub struct BuiltSolution {
    pub program: PathBuf,
    /// What rustc has said of the solution's own source.
    pub warnings: Vec<String>,
}

/// Builds the problem's solution into `scratch`, where no other build can replace it.
pub fn solution(problem: &Problem, profile: Profile, scratch: &Scratch) -> Result<BuiltSolution> {
    let (built, program) = (
        cargo::build_solution(problem, profile)?,
        scratch.program("solution"),
    );
    keep(built.program(problem.binary)?, &program)?;
    // A backtrace looks for this file beside the program.
    if let Some(symbols) = built.symbols(problem.binary) {
        let copy = program.with_file_name(symbols.file_name().unwrap_or_default());
        fs::copy(symbols, &copy).at(&copy)?;
    }
    let warnings = built.warnings(problem.binary);
    Ok(BuiltSolution { program, warnings })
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
    let (mut found, mut targets) = (Vec::new(), Vec::new());
    for &role in roles {
        let helper = problem.helper(role)?;
        if let Some(Helper::Rust(target)) = helper {
            targets.push(target);
        }
        found.push((role, helper));
    }
    let by_cargo = (!targets.is_empty())
        .then(|| cargo::build(problem, &targets, profile))
        .transpose()?;
    let mut built = Vec::new();
    for (role, helper) in found {
        let program = scratch.program(role.key());
        let invocation = match (helper, &by_cargo) {
            (Some(Helper::Rust(target)), Some(by_cargo)) => {
                keep(by_cargo.program(target)?, &program)?;
                Invocation::new(ProgramKind::BuiltFromRust, program)
            }
            (Some(Helper::Compiled(source, compiler)), _) => {
                c_files::build(problem.workspace, &source, &compiler, &program, || {
                    on_compile(&source)
                })?;
                Invocation::new(ProgramKind::BuiltFromC, program)
            }
            (Some(Helper::Executable(program)), _) => {
                Invocation::new(ProgramKind::Foreign, program)
            }
            (Some(Helper::Python(source)), _) => python::invocation(&source)?,
            _ => continue,
        };
        built.push((role, invocation));
    }
    Ok(Helpers(built))
}

/// How to start each helper that was built.
pub struct Helpers(Vec<(Role, Invocation)>);

impl Helpers {
    pub fn invocation(&self, role: Role) -> Option<Invocation> {
        let found = self.0.iter().find(|(own, _)| *own == role);
        found.map(|(_, invocation)| invocation.clone())
    }

    pub fn required(&self, role: Role) -> Result<Invocation> {
        self.invocation(role)
            .ok_or_else(|| error!("the problem has no `{}`", role.key()))
    }

    pub fn validator(&self, problem: &Problem) -> Option<Validator> {
        problem.has_validator().then(|| Validator {
            protocol: problem.protocol,
            checker: self.invocation(Role::Checker),
            interactor: self.invocation(Role::Interactor),
        })
    }
}

/// A build replaces a program by removing it first, so a link keeps the old one.
fn keep(program: &Path, kept: &Path) -> Result {
    let _ = fs::remove_file(kept);
    link_or_copy(program, kept).at(kept)
}
