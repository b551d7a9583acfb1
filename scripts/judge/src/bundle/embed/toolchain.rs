//! What the installed Rust needs to make a file: its version, and std for the judges' machines.

use std::path::Path;
use std::sync::LazyLock;

use crate::base::{bail, error, Error, Result};
use crate::process::tool::RUSTC;
use crate::project::{Format, RustVersion, TARGET};

/// The newest Rust on which `.ci/run` has passed.
const NEWEST_TESTED: &str = "1.98.1";

pub fn require_new_enough(format: Format) -> Result {
    let (file, oldest) = match format {
        // Probes need `-Cdebuginfo=line-tables-only`.
        Format::Rust => ("bundling", RustVersion(1, 71)),
        // The lean std does not compile on an older one.
        Format::C | Format::Cpp => ("a C or C++ file", RustVersion(1, 89)),
    };
    match RustVersion::find(&RUSTC.version()?) {
        Some(version) if version < oldest => {
            bail!("{file} needs Rust {oldest} or later, and this is Rust {version}")
        }
        _ => Ok(()),
    }
}

/// The folder of std for the judges' target, unless that is not installed.
pub fn target_libraries() -> Result<Option<&'static Path>> {
    static FOLDER: LazyLock<Result<String>> =
        LazyLock::new(|| RUSTC.ask(&["--print=target-libdir", "--target", TARGET]));
    let folder = Path::new(FOLDER.as_ref().map_err(Clone::clone)?);
    Ok(folder.is_dir().then_some(folder))
}

pub fn missing_target() -> Error {
    error!(
        "a C or C++ file needs Rust's std for Linux. Install it with `rustup target add {TARGET}`"
    )
}

/// A note for a C or C++ file that failed, if the toolchain could be the cause.
pub fn advice() -> Option<String> {
    let version = RUSTC.version().ok()?;
    let version = version.split(' ').nth(1)?;
    // A patch release changes nothing that matters here.
    (RustVersion::find(version)? > RustVersion::find(NEWEST_TESTED)?).then(|| {
        format!(
            "note: this is Rust {version}, and the newest that C and C++ files are tested with is \
             {NEWEST_TESTED}.\nTo pin that one, save this as rust-toolchain.toml beside the \
             workspace's Cargo.toml:\n    [toolchain]\n    channel = \"{NEWEST_TESTED}\""
        )
    })
}
