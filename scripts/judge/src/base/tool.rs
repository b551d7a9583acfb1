//! Finds and runs Cargo and the compilers.

use std::io::ErrorKind;
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::{env, iter};

use super::error::{bail, error, Result};

pub fn cargo() -> Command {
    from_environment("CARGO", "cargo")
}

pub fn rustc() -> Command {
    from_environment("RUSTC", "rustc")
}

pub fn cc() -> Command {
    from_environment("CC", "gcc")
}

pub fn cxx() -> Command {
    from_environment("CXX", "g++")
}

/// Runs `command` and gives its stdout. If it fails, the error holds its stderr.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command
        .stdin(Stdio::null())
        .output()
        .map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => {
                error!("`{program}` is needed, but is not installed or not on PATH")
            }
            _ => error!("cannot run `{program}`: {cause}"),
        })?;
    if !output.status.success() {
        let arguments = command
            .get_args()
            .map(|argument| argument.to_string_lossy());
        let words: Vec<_> = iter::once(program.into()).chain(arguments).collect();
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

/// The variable holds a path, or words as in `CC="ccache gcc"`.
fn from_environment(variable: &str, default: &str) -> Command {
    let value = env::var(variable).unwrap_or_default();
    let words: Vec<&str> = match Path::new(&value).is_file() {
        true => vec![&value],
        false => value.split_whitespace().collect(),
    };
    let (program, arguments) = words.split_first().unwrap_or((&default, &[]));
    // Compilers run in scratch folders, where a relative path would lead nowhere.
    let mut command = match path::absolute(program) {
        Ok(path) if program.contains('/') => Command::new(path),
        _ => Command::new(program),
    };
    command.args(arguments);
    command
}
