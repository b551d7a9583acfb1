//! The versions of Rust that can make a file.

use crate::base::{bail, Result};
use crate::process::tool::RUSTC;
use crate::project::{Format, RustVersion};

/// The newest Rust on which `.ci/run` has passed.
const NEWEST_TESTED: &str = "1.98.1";

pub fn require_new_enough(format: Format) -> Result {
    let (file, oldest) = match format {
        // Probes need `-Cdebuginfo=line-tables-only`.
        Format::Rust => ("bundling", RustVersion(1, 71)),
        // The lean std does not compile on an older one.
        Format::C | Format::Cpp => ("a C or C++ file", RustVersion(1, 89)),
    };
    match RustVersion::find(&RUSTC.ask(&["--version"])?) {
        Some(version) if version < oldest => {
            bail!("{file} needs Rust {oldest} or later, and this is Rust {version}")
        }
        _ => Ok(()),
    }
}

/// A note for a C or C++ file that failed, if the toolchain could be the cause.
pub fn advice() -> Option<String> {
    let version = RUSTC.ask(&["--version"]).ok()?;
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
