//! The [interface to the system](super), for Linux.

mod calls;
mod clipboard;
mod endings;
mod faults;
mod launcher;
mod process;
mod procfs;
mod service;
mod shell;
mod signals;

use std::fs::Metadata;
use std::os::unix::fs::{symlink, MetadataExt};
use std::path::Path;
use std::sync::LazyLock;
use std::{env, io};

pub use calls::memory_file;
pub use clipboard::{copy_to_clipboard, read_clipboard};
pub use faults::shortage_in;
pub use process::{Process, Stream};
pub use shell::{shell_command_line, shell_word};
pub use signals::postponing_interrupts;

use crate::base::fingerprint;

pub const NULL_FILE: &str = "/dev/null";
pub const PYTHON: &str = "python3";
pub const END_OF_INPUT_KEY: &str = "Ctrl-D";
/// The terminal silently drops the rest of a line once it has this many bytes.
pub const MAX_TERMINAL_LINE: usize = 4095;

/// This is enough for 256 conversations at once.
const OPEN_FILES: u64 = 4096;

/// Call this first. It does not return if this process was started as a [`launcher`].
pub fn prepare() {
    let mut arguments = env::args_os().skip(1);
    if arguments
        .next()
        .is_some_and(|argument| argument == launcher::FLAG)
    {
        if let Some(socket @ 3..) = arguments
            .next()
            .and_then(|number| number.to_str()?.parse().ok())
        {
            let _ = service::serve(socket);
            std::process::exit(0);
        }
    }
    // A write past `ulimit -f` should fail with an error, not end the tool without a word.
    signals::survive(&[signals::SIGXFSZ]);
    // A failure is ignored, because the present limit may well be enough.
    let _ = calls::change_limit(calls::Rlimit::OpenFiles, |limit| limit.max(OPEN_FILES));
    LazyLock::force(&faults::OUT_OF_MEMORY_KILLS_AT_START);
}

pub fn install_advice(program: &str) -> String {
    format!("`sudo apt install {program}` on Debian or Ubuntu")
}

/// Makes `link` stand for `original`, which may be on another disk.
pub fn link_file(original: &Path, link: &Path) -> io::Result<()> {
    symlink(original, link)
}

pub fn is_executable(file: &Metadata) -> bool {
    file.mode() & 0o111 != 0
}

/// A number that changes whenever the file is written or replaced, even by one with the same times.
pub fn change_stamp(file: &Metadata) -> u64 {
    fingerprint((file.ino(), file.len(), file.ctime(), file.ctime_nsec()))
}
