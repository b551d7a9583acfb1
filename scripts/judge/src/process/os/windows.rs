//! The [interface to the system](super), for Windows.

mod clipboard;
mod console;
mod endings;
mod job;
mod process;
mod shell;

use std::ffi::c_void;
use std::fs::{self, File, Metadata};
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::os::windows::io::{HandleOrNull, OwnedHandle};
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, ptr, thread};

pub use super::command::Stream;
pub use clipboard::{copy_to_clipboard, read_clipboard};
pub use console::{postponing_interrupts, prepare};
pub use endings::{ending, require_no_fault, shortage_in};
pub use process::Process;
pub use shell::{shell_command_line, shell_word};

use crate::base::{bail, fingerprint, link_or_copy, Result};

pub const END_OF_INPUT_KEY: &str = "Ctrl-Z";
/// std reads 4,096 characters from the console at a time, and the line end takes two.
pub const MAX_TERMINAL_LINE: usize = 4094;
pub const LINES_END_IN_CRLF: bool = true;
pub const NOT_IN_FILE_NAMES: &str = r#"/\:*?"<>|"#;

pub const CPP_COMPILER: &str = "g++";
pub const MEMORY_HINT: &[&str] = &[
    "Windows copies a `Vec` when it grows, and Linux does not:",
    "a Linux judge may need less. `with_capacity` avoids the copy",
];

/// Python's own installer puts only `py` on the PATH, and `python` then opens the Microsoft Store.
pub fn python() -> &'static str {
    static HAS_PY: LazyLock<bool> = LazyLock::new(|| {
        let path = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&path).any(|folder| folder.join("py.exe").symlink_metadata().is_ok())
    });
    if *HAS_PY {
        "py"
    } else {
        "python"
    }
}

pub fn install_advice(program: &str) -> String {
    let source = if program == python() {
        "python.org"
    } else {
        "msys2.org"
    };
    format!("the installer from {source}")
}

/// std's pipe would hold only 4 KB, so two programs could block each other that do not on a judge.
pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    const SIZE_ON_LINUX: u32 = 64 << 10;
    // SAFETY: a null handle owns nothing.
    let [mut reader, mut writer] =
        [(); 2].map(|()| unsafe { HandleOrNull::from_raw_handle(ptr::null_mut()) });
    // SAFETY: the call only stores two new handles.
    checked(unsafe { CreatePipe(&mut reader, &mut writer, ptr::null(), SIZE_ON_LINUX) })?;
    Ok((owned(reader)?.into(), owned(writer)?.into()))
}

pub fn memory_file() -> Option<File> {
    None
}

/// Makes `link` stand for `original`, which may be on another disk. A symbolic link needs a privilege.
pub fn link_file(original: &Path, link: &Path) -> io::Result<()> {
    link_or_copy(original, link)
}

/// Keeps trying for some seconds while a file is in use, as a new one is by a virus scanner.
pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    for attempt in 1..30 {
        match fs::rename(&from, &to).map_err(|cause| cause.raw_os_error()) {
            Ok(()) => return Ok(()),
            Err(Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION)) => {
                thread::sleep(attempt * Duration::from_millis(10))
            }
            Err(_) => break,
        }
    }
    fs::rename(from, to)
}

/// The error is the end of a sentence about `file`.
pub fn require_executable(file: &Path) -> Result {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    if !matches!(extension.to_str(), Some("exe" | "bat" | "cmd")) {
        bail!("no .exe, .bat or .cmd file either");
    }
    Ok(())
}

/// Any file with the right extension can be run.
pub fn make_runnable(_program: &Path) -> Result {
    Ok(())
}

/// Fails if `path` cannot be deleted because a program has it open, or has it as its current folder.
pub fn require_unused(path: &Path) -> io::Result<()> {
    const DELETE: u32 = 0x1_0000;
    const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x200_0000;
    const FILE_FLAG_OPEN_REPARSE_POINT: u32 = 0x20_0000;
    let folders_and_links = FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT;
    let mut options = File::options();
    options.access_mode(DELETE).custom_flags(folders_and_links);
    options.open(path).map(drop)
}

/// A number that changes whenever the file is written or replaced.
pub fn change_stamp(file: &Metadata) -> u64 {
    fingerprint((file.len(), file.creation_time(), file.last_write_time()))
}

/// Turns a `BOOL` into the error that the call has left.
fn checked(is_done: i32) -> io::Result<()> {
    if is_done == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

fn owned(handle: HandleOrNull) -> io::Result<OwnedHandle> {
    handle.try_into().map_err(|_| io::Error::last_os_error())
}

#[link(name = "kernel32")]
extern "system" {
    fn CreatePipe(
        reader: &mut HandleOrNull,
        writer: &mut HandleOrNull,
        security: *const c_void,
        size: u32,
    ) -> i32;
}
