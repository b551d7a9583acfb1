//! The [interface to the system](super), for macOS on arm64 and x86-64.

mod libproc;
mod process;

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

pub use super::command::Stream;
pub use super::unix::*;
pub(super) use process::RLIMITS;
pub use process::{pipe, Process};

use crate::base::{At, Result};
use crate::process::tool;

/// The terminal takes no more of a line once it has this many bytes.
pub const MAX_TERMINAL_LINE: usize = 1023;

/// Without a locale, these programs would take the text for Mac OS Roman.
pub const CLIPBOARD: clipboard::Programs = clipboard::Programs {
    writers: &[("env", &["LC_ALL=en_US.UTF-8", "pbcopy"])],
    readers: &[("env", &["LC_ALL=en_US.UTF-8", "pbpaste"])],
    remedy: "Put /usr/bin on PATH",
};

/// Without the flag, Apple's compiler defaults to C++98.
pub const CPP_COMPILER: &str = "g++ -std=gnu++17";

pub fn prepare() {
    prepare_for_limits();
}

pub fn install_advice(_program: &str) -> String {
    "`xcode-select --install`".to_owned()
}

pub fn memory_file() -> Option<File> {
    None
}

/// This is not detected on macOS, so a program that is killed for want of memory counts as crashed.
pub(super) fn has_killed_for_memory() -> bool {
    false
}

/// Signs a program whose header has changed. On arm64, it would be killed otherwise.
pub fn make_runnable(program: &Path) -> Result {
    fs::set_permissions(program, Permissions::from_mode(0o755)).at(program)?;
    let _turn = process::INHERITANCE.lock();
    let mut codesign = Command::new("/usr/bin/codesign");
    tool::output(codesign.args(["--force", "--sign", "-"]).arg(program)).map(drop)
}
