//! The programs that help to judge a solution. Each is looked up only by the commands that run it, so
//! that a broken one stops no other command.

use std::path::{Path, PathBuf};

use super::Problem;
use crate::base::{bail, error, is_same_file, unknown, Result};
use crate::process::os;
use crate::process::tool::{Tool, CC, CXX};
use crate::project::settings::Settings;
use crate::project::{Package, Target};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A generator prints a random input.
    Generator,
    /// A naive solution answers that input, slowly but plainly right.
    Naive,
    /// A checker reads the solution's output after the solution has ended.
    Checker,
    /// An interactor talks to the solution while it runs.
    Interactor,
}

/// The arguments that a checker or an interactor takes, and what its exit status means.
#[derive(Clone, Copy, PartialEq)]
pub enum Protocol {
    Kattis,
    Testlib,
}

pub enum Helper<'a> {
    /// A Cargo example, or a binary.
    Rust(&'a Target),
    Python(PathBuf),
    /// A C or C++ file, with its compiler.
    Compiled(PathBuf, Tool),
    Executable(PathBuf),
}

impl Role {
    pub const ALL: [Role; 4] = [
        Role::Generator,
        Role::Naive,
        Role::Checker,
        Role::Interactor,
    ];
    /// The helpers that decide whether an output is right, in place of a comparison.
    pub const VALIDATORS: [Role; 2] = [Role::Checker, Role::Interactor];

    pub fn key(self) -> &'static str {
        match self {
            Role::Generator => "generator",
            Role::Naive => "naive",
            Role::Checker => "checker",
            Role::Interactor => "interactor",
        }
    }
}

/// The file of each helper whose key is set. The key holds a path, or the name of a program of `package`.
pub(super) fn paths(settings: &Settings, package: &Package) -> Result<Vec<(Role, PathBuf)>> {
    let mut paths = Vec::new();
    for role in Role::ALL {
        let name = settings.string(role.key())?;
        let named = name.and_then(|name| package.programs().find(|target| target.name == name));
        let path = named.map(|target| target.source.clone());
        paths.extend(path.or(settings.path(role.key())?).map(|path| (role, path)));
    }
    Ok(paths)
}

impl<'a> Problem<'a> {
    /// The file that the helper's key names, if that key is set. The file may not exist.
    pub fn helper_path(&self, role: Role) -> Option<&Path> {
        let found = self.helper_paths.iter().find(|(own, _)| *own == role);
        found.map(|(_, path)| path.as_path())
    }

    pub fn has_validator(&self) -> bool {
        Role::VALIDATORS
            .iter()
            .any(|&role| self.helper_path(role).is_some())
    }

    /// The program of the package that is this helper, if one is.
    pub fn helper_target(&self, role: Role) -> Option<&'a Target> {
        let path = self.helper_path(role)?;
        self.package
            .programs()
            .find(|target| is_same_file(&target.source, path))
    }

    pub(super) fn rust_helpers(&self) -> impl Iterator<Item = (Role, &Path)> {
        let paths = self
            .helper_paths
            .iter()
            .map(|(role, path)| (*role, path.as_path()));
        paths.filter(|(_, path)| path.extension().is_some_and(|extension| extension == "rs"))
    }

    /// Fails if the helper's key names nothing that can be run.
    pub fn helper(&self, role: Role) -> Result<Option<Helper<'a>>> {
        let (Some(path), key) = (self.helper_path(role), role.key()) else {
            return Ok(None);
        };
        let name = self.settings.string(key)?.unwrap_or_default();
        let helper = match self.helper_target(role) {
            Some(target) if path.is_file() => Ok(Helper::Rust(target)),
            None if path.is_file() => by_extension(path.into(), name),
            None if !name.contains(['/', '.']) => {
                let examples = self.package.targets_of("example");
                Err(unknown(
                    "example",
                    name,
                    examples.map(|example| &*example.name),
                ))
            }
            _ => Err(error!("{name} is no file; it would be {}", path.display())),
        };
        helper
            .map(Some)
            .map_err(|cause| self.settings.error(key, format!("`{key}`: {cause}")))
    }
}

fn by_extension(path: PathBuf, name: &str) -> Result<Helper<'static>> {
    Ok(
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("py") => Helper::Python(path),
            Some("c") => Helper::Compiled(path, CC),
            Some("cc" | "cpp") => Helper::Compiled(path, CXX),
            Some("rs") => bail!("{name} needs an [[example]] table that has it as its `path`"),
            _ => match os::require_executable(&path) {
                Ok(()) => Helper::Executable(path),
                Err(cause) => bail!("{name} is no .py, .c, .cc or .cpp file, and {cause}"),
            },
        },
    )
}
