//! Finds and runs Cargo and the compilers.

use std::io::ErrorKind;
use std::path::{self, Path};
use std::process::{Command, Output, Stdio};
use std::{env, iter};

use crate::base::{bail, error, Error, Result};

pub const CARGO: Tool = Tool {
    variable: "CARGO",
    default: "cargo",
    remedy: RUSTUP,
};
pub const RUSTC: Tool = Tool {
    variable: "RUSTC",
    default: "rustc",
    remedy: RUSTUP,
};
pub const CC: Tool = Tool {
    variable: "CC",
    default: "gcc",
    remedy: "`sudo apt install gcc` on Debian or Ubuntu",
};
pub const CXX: Tool = Tool {
    variable: "CXX",
    default: "g++",
    remedy: "`sudo apt install g++` on Debian or Ubuntu",
};

const RUSTUP: &str = "`rustup toolchain install stable`";

pub struct Tool {
    /// Replaces the default with a path, or with words as in `CC="ccache gcc"`.
    variable: &'static str,
    default: &'static str,
    /// How to install the default.
    pub remedy: &'static str,
}

impl Tool {
    pub fn command(&self) -> Command {
        let value = env::var(self.variable).unwrap_or_default();
        let words: Vec<&str> = match Path::new(&value).is_file() {
            true => vec![&value],
            false => value.split_whitespace().collect(),
        };
        let (program, arguments) = words.split_first().unwrap_or((&self.default, &[]));
        // Compilers run in scratch folders, where a relative path would lead nowhere.
        let mut command = match path::absolute(program) {
            Ok(path) if program.contains('/') => Command::new(path),
            _ => Command::new(program),
        };
        command.args(arguments);
        command
    }

    /// Text that differs for another program, another version of it, or other flags in its variable.
    pub fn identity(&self) -> Result<String> {
        Ok(format!(
            "{:?} {}",
            self.command(),
            self.ask(&["--version"])?
        ))
    }

    /// What it prints when it is given these arguments.
    pub fn ask(&self, arguments: &[&str]) -> Result<String> {
        Ok(output(self.command().args(arguments))?
            .trim_end()
            .to_owned())
    }
}

/// Runs `command` and gives its stdout. If it fails, the error holds its stderr.
pub fn output(command: &mut Command) -> Result<String> {
    let output = run(command)?;
    if !output.status.success() {
        let words = iter::once(command.get_program()).chain(command.get_args());
        let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
        let stderr = String::from_utf8_lossy(&output.stderr);
        bail!(
            "`{}` failed ({}):\n{}",
            words.join(" "),
            output.status,
            stderr.trim_end()
        );
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Runs `command`. It is an error only if it cannot be started.
pub fn run(command: &mut Command) -> Result<Output> {
    let output = command.stdin(Stdio::null()).output();
    output.map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => not_found(command),
        _ => error!("cannot run `{}`: {cause}", command.get_program().display()),
    })
}

fn not_found(command: &Command) -> Error {
    let program = command.get_program();
    let missing = format!(
        "`{}` is needed, but is not installed or not on PATH",
        program.display()
    );
    let tools = [CARGO, RUSTC, CC, CXX];
    match tools
        .iter()
        .find(|tool| tool.command().get_program() == program)
    {
        Some(Tool {
            default, remedy, ..
        }) if program == *default => error!("{missing}. Install it with {remedy}"),
        Some(Tool {
            variable,
            default,
            remedy,
        }) => {
            error!(
                "{missing}. {variable} names it: correct that, \
                 or unset it and install {default} with {remedy}"
            )
        }
        None => Error(missing),
    }
}
