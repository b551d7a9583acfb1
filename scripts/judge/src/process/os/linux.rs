//! The [interface to the system](super), for Linux.

mod descriptors;
mod launcher;
mod process;
mod procfs;
mod service;

use std::sync::LazyLock;
use std::{env, fs};

pub use std::io::pipe;

pub use super::unix::*;
pub use descriptors::memory_file;
pub(super) use launcher::RLIMITS;
pub use process::{Process, Stream};

/// The terminal silently drops the rest of a line once it has this many bytes.
pub const MAX_TERMINAL_LINE: usize = 4095;

pub const CPP_COMPILER: &str = "g++";

/// The programs of Wayland, X11 and Windows under WSL. Each fails outside its own system.
pub const CLIPBOARD: clipboard::Programs = clipboard::Programs {
    writers: &[
        ("wl-copy", &[]),
        ("xclip", &["-selection", "clipboard"]),
        ("clip.exe", &[]),
    ],
    readers: &[
        ("wl-paste", &["--no-newline"]),
        ("xclip", &["-selection", "clipboard", "-out"]),
        (
            "powershell.exe",
            &["-NoProfile", "-Command", READ_IN_POWERSHELL],
        ),
    ],
    remedy: "On Wayland, install wl-copy: sudo apt install wl-clipboard\n\
             On X11, install xclip: sudo apt install xclip\n\
             WSL has clip.exe and powershell.exe; put them on PATH",
};
const READ_IN_POWERSHELL: &str =
    "[Console]::OutputEncoding = [Text.Encoding]::UTF8; [Console]::Write((Get-Clipboard -Raw))";

static OUT_OF_MEMORY_KILLS_AT_START: LazyLock<Option<u64>> = LazyLock::new(out_of_memory_kills);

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
    prepare_for_limits();
    LazyLock::force(&OUT_OF_MEMORY_KILLS_AT_START);
}

pub fn install_advice(program: &str) -> String {
    format!("`sudo apt install {program}` on Debian or Ubuntu")
}

pub(super) fn has_killed_for_memory() -> bool {
    out_of_memory_kills() > *OUT_OF_MEMORY_KILLS_AT_START
}

/// How many processes Linux has killed for want of memory since it booted.
fn out_of_memory_kills() -> Option<u64> {
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    let mut lines = counters.lines();
    lines.find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}
