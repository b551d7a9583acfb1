//! What to do when a compiler that is newer than any tested one fails to make a working file.

use crate::bundle::rustc::release;
use crate::process::tool::RUSTC;

/// The newest Rust on which `.ci/run` has passed.
const NEWEST_TESTED: &str = "1.98.1";

/// A note for a C or C++ file that failed, if the toolchain could be the cause.
pub fn advice() -> Option<String> {
    let version = RUSTC.ask(&["--version"]).ok()?;
    let version = version.split(' ').nth(1)?;
    // A patch release changes nothing that matters here.
    (release(version)? > release(NEWEST_TESTED)?).then(|| {
        format!(
            "note: this is Rust {version}, and the newest that C and C++ files are tested with is \
             {NEWEST_TESTED}.\nTo pin that one, save this as rust-toolchain.toml beside the \
             workspace's Cargo.toml:\n    [toolchain]\n    channel = \"{NEWEST_TESTED}\""
        )
    })
}
