//! Finds and runs Cargo, the compilers and Python.

use std::collections::btree_map::{BTreeMap, Entry};
use std::io::ErrorKind;
use std::path::{self, Path};
use std::process::{Command, Output, Stdio};
use std::sync::{Mutex, PoisonError};
use std::{env, iter};

use super::os;
use crate::base::{bail, error, Error, Result};

pub const CARGO: Tool = Tool::new("CARGO", || "cargo");
pub const RUSTC: Tool = Tool::new("RUSTC", || "rustc");
pub const CLIPPY: Tool = Tool::new("CLIPPY_DRIVER", || "clippy-driver");
pub const CC: Tool = Tool::new("CC", || "gcc");
pub const CXX: Tool = Tool::new("CXX", || os::CPP_COMPILER);
pub const PYTHON: Tool = Tool::new("PYTHON", os::python);

pub struct Tool {
    /// The variable that replaces the default with a path, or with words as in `CC="ccache gcc"`.
    variable: &'static str,
    default: fn() -> &'static str,
}

impl Tool {
    const fn new(variable: &'static str, default: fn() -> &'static str) -> Tool {
        Tool { variable, default }
    }

    /// How to install the default.
    fn remedy(&self) -> String {
        if [CARGO.variable, RUSTC.variable].contains(&self.variable) {
            "`rustup toolchain install stable`".to_owned()
        } else {
            os::install_advice((self.default)())
        }
    }

    pub fn command(&self) -> Command {
        let value = env::var(self.variable).unwrap_or_default();
        let words: Vec<&str> = if Path::new(&value).is_file() {
            vec![&value]
        } else {
            let chosen = if value.trim().is_empty() {
                (self.default)()
            } else {
                &value
            };
            chosen.split_whitespace().collect()
        };
        let (program, arguments) = (words[0], &words[1..]);
        // Compilers run in scratch folders, where a relative path would lead nowhere.
        let mut command = match path::absolute(program) {
            Ok(path) if program.contains(path::is_separator) => Command::new(path),
            _ => Command::new(program),
        };
        command.args(arguments);
        command
    }

    /// A cache key, which changes with the program, its version and the flags in its variable.
    pub fn identity(&self) -> Result<String> {
        Ok(format!("{:?} {}", self.command(), self.version()?))
    }

    /// The tool is asked only once, because one bundle needs the answer many times.
    pub fn version(&self) -> Result<String> {
        static VERSIONS: Mutex<BTreeMap<&str, String>> = Mutex::new(BTreeMap::new());
        let mut versions = VERSIONS.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match versions.entry(self.variable) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(slot) => slot.insert(self.ask(&["--version"])?).clone(),
        })
    }

    /// Runs the tool with `arguments`, and returns what it prints.
    pub fn ask(&self, arguments: &[&str]) -> Result<String> {
        output(self.command().args(arguments)).map(|text| text.trim_end().to_owned())
    }
}

/// Runs `command` and returns its stdout. If it fails, the error holds its stderr.
pub fn output(command: &mut Command) -> Result<String> {
    let output = run(command)?;
    if !output.status.success() {
        let words = iter::once(command.get_program()).chain(command.get_args());
        let line = words.collect::<Vec<_>>().join(" ".as_ref());
        let (status, stderr) = (output.status, String::from_utf8_lossy(&output.stderr));
        bail!(
            "`{}` failed ({status}):\n{}",
            line.display(),
            stderr.trim_end()
        );
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Runs `command`. Unlike [`output`], this fails only if the command cannot be started.
pub fn run(command: &mut Command) -> Result<Output> {
    let output = command.stdin(Stdio::null()).output();
    output.map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => not_found(command),
        _ => error!("cannot run `{}`: {cause}", command.get_program().display()),
    })
}

fn not_found(command: &Command) -> Error {
    let (program, name) = (command.get_program(), command.get_program().display());
    let missing = format!("`{name}` is needed, but is not installed or not on PATH");
    let mut tools = [CARGO, RUSTC, CC, CXX, PYTHON].into_iter();
    match tools.find(|tool| tool.command().get_program() == program) {
        Some(tool) if (tool.default)().split(' ').next() == program.to_str() => {
            error!("{missing}. Install it with {}", tool.remedy())
        }
        Some(tool) => error!(
            "{missing}. {} names it: correct that, or unset it and install {} with {}",
            tool.variable,
            (tool.default)(),
            tool.remedy()
        ),
        None => Error(missing),
    }
}
