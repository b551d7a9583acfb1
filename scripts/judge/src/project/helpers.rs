//! The programs that help to judge a solution. Each is looked up only by the commands that run it, so
//! that a broken one stops no other command.

use std::path::PathBuf;

use super::{Package, Problem, Target};
use crate::base::{bail, error, unknown, At, Json, Result};
use crate::process::os;
use crate::process::tool::{Tool, CC, CXX};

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
    Example(&'a Target),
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

impl Package {
    /// Whether the manifest has the key for this helper, even if the key names nothing that exists.
    pub fn has_helper(&self, role: Role) -> bool {
        self.judge_table[role.key()] != Json::Null
    }

    pub fn has_validator(&self) -> bool {
        Role::VALIDATORS.iter().any(|&role| self.has_helper(role))
    }

    /// The Cargo example that the helper's key names, by the example's name or by its file.
    pub fn helper_example(&self, role: Role) -> Option<&Target> {
        let name = self.judge_table[role.key()].as_str()?;
        let is_named =
            |example: &&Target| example.name == name || example.source == self.folder().join(name);
        self.targets_of("example").find(is_named)
    }

    /// The file that the helper's key names, if that is not a Cargo example.
    pub fn helper_file(&self, role: Role) -> Option<PathBuf> {
        let name = self.judge_table[role.key()].as_str()?;
        (self.helper_example(role).is_none()).then(|| self.folder().join(name))
    }
}

impl<'a> Problem<'a> {
    /// Fails if the helper's key names nothing that can be run.
    pub fn helper(&self, role: Role) -> Result<Option<Helper<'a>>> {
        let (package, key) = (self.package, role.key());
        let Some(path) = package.helper_file(role) else {
            return Ok(package.helper_example(role).map(Helper::Example));
        };
        let name = package.judge_table[key].as_str().unwrap_or_default();
        let helper = if path.is_file() {
            by_extension(path, name)
        } else if name.contains(['/', '.']) {
            Err(error!("{name} is no file in the crate's folder"))
        } else {
            let examples = package.targets_of("example").map(|example| &*example.name);
            Err(unknown("example", name, examples))
        };
        let in_table = |cause| error!("[package.metadata.judge]: `{key}`: {cause}");
        helper.map(Some).map_err(in_table).at(&package.manifest)
    }
}

fn by_extension(path: PathBuf, name: &str) -> Result<Helper<'static>> {
    let is_executable = os::is_executable(&path.metadata().at(&path)?);
    Ok(
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("py") => Helper::Python(path),
            Some("c") => Helper::Compiled(path, CC),
            Some("cc" | "cpp") => Helper::Compiled(path, CXX),
            Some("rs") => bail!("{name} needs an [[example]] table that has it as its `path`"),
            _ if is_executable => Helper::Executable(path),
            _ => bail!(
                "{name} is no .py, .c, .cc or .cpp file, and is not executable; try `chmod +x`"
            ),
        },
    )
}
