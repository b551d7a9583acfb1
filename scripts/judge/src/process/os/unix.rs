//! The part of the [interface to the system](super) that Linux and macOS share.

pub(super) mod calls;
pub(super) mod clipboard;
pub(super) mod endings;
pub(super) mod faults;
mod shell;
pub(super) mod signals;

use std::fs::Metadata;
use std::io;
use std::os::unix::fs::{symlink, MetadataExt};
use std::path::Path;

pub use std::fs::rename;

pub use clipboard::{copy_to_clipboard, read_clipboard};
pub use endings::ending;
pub use faults::{require_no_fault, shortage_in};
pub use shell::{shell_command_line, shell_word};
pub use signals::postponing_interrupts;

use crate::base::{bail, fingerprint, At, Result};

pub const END_OF_INPUT_KEY: &str = "Ctrl-D";
pub const LINES_END_IN_CRLF: bool = false;
pub const MEMORY_HINT: &[&str] = &[];
pub const NOT_IN_FILE_NAMES: &str = "/";

/// Picks one of the few numbers in which the two systems differ.
const fn on_linux_or_macos(linux: i32, macos: i32) -> i32 {
    if cfg!(target_os = "linux") {
        linux
    } else {
        macos
    }
}

/// Keeps the shell's limits from getting in the tool's own way.
pub(super) fn prepare_for_limits() {
    /// This is enough for 256 conversations at once.
    const OPEN_FILES: u64 = 4096;
    // A write past `ulimit -f` should fail with an error, not end the tool without a word.
    signals::survive(&[signals::SIGXFSZ]);
    // A failure is ignored, because the present limit may well be enough.
    let _ = calls::change_limit(calls::Rlimit::OpenFiles, |limit| limit.max(OPEN_FILES));
}

pub fn python() -> &'static str {
    "python3"
}

/// Makes `link` stand for `original`, which may be on another disk.
pub fn link_file(original: &Path, link: &Path) -> io::Result<()> {
    symlink(original, link)
}

/// The error is the end of a sentence about `file`.
pub fn require_executable(file: &Path) -> Result {
    if file.metadata().at(file)?.mode() & 0o111 == 0 {
        bail!("is not executable; try `chmod +x`");
    }
    Ok(())
}

/// A file can be deleted while it is in use.
pub fn require_unused(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A number that changes whenever the file is written or replaced, even by one with the same times.
pub fn change_stamp(file: &Metadata) -> u64 {
    fingerprint((file.ino(), file.len(), file.ctime(), file.ctime_nsec()))
}
