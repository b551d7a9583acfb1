//! The versions of Rust that can make a C or C++ file.

use crate::base::{bail, Result};
use crate::process::tool::RUSTC;
use crate::project::RustVersion;

/// The lean std does not compile before this version.
const OLDEST: RustVersion = RustVersion(1, 89);
/// The newest Rust on which `.ci/run` has passed.
const NEWEST_TESTED: &str = "1.98.1";

/// `compiler` has the version of rustc.
pub fn require_new_enough(compiler: &str) -> Result {
    match RustVersion::find(compiler) {
        Some(version) if version < OLDEST => {
            bail!("a C or C++ file needs Rust {OLDEST} or later, and this is Rust {version}")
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
