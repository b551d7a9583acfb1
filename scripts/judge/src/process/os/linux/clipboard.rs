//! Puts a text on the clipboard, through the system's own program.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::process::{Command, Stdio};

use crate::base::{bail, At, Result, Scratch};

/// The programs of Wayland, X11 and Windows under WSL. Each fails outside its own system.
const PROGRAMS: [(&str, &[&str]); 3] = [
    ("wl-copy", &[]),
    ("xclip", &["-selection", "clipboard"]),
    ("clip.exe", &[]),
];

pub fn copy_to_clipboard(text: &str, scratch: &Scratch) -> Result {
    copy_with(&PROGRAMS, text, scratch)
}

fn copy_with(programs: &[(&str, &[&str])], text: &str, scratch: &Scratch) -> Result {
    let mut failures = String::new();
    for &(program, arguments) in programs {
        let input = scratch.write("clipboard", encoded(text, program))?;
        let errors = scratch.join("errors");
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(File::open(&input).at(&input)?);
        // xclip and wl-copy leave a process that serves the clipboard, so a pipe would never be closed.
        command
            .stdout(Stdio::null())
            .stderr(File::create(&errors).at(&errors)?);
        match command.current_dir("/").status() {
            Ok(status) if status.success() => return Ok(()),
            Ok(status) => {
                let errors = fs::read(&errors).at(&errors)?;
                failures += &format!(
                    "\n{program} failed ({status}): {}",
                    String::from_utf8_lossy(errors.trim_ascii())
                );
            }
            Err(cause) if cause.kind() == ErrorKind::NotFound => {}
            Err(cause) => failures += &format!("\ncannot run {program}: {cause}"),
        }
    }
    if !failures.is_empty() {
        bail!("the clipboard cannot be reached.{failures}");
    }
    bail!(
        "no program for the clipboard was found.\n\
         On Wayland, install wl-copy: sudo apt install wl-clipboard\n\
         On X11, install xclip: sudo apt install xclip\n\
         WSL has clip.exe; put that on PATH"
    )
}

/// `clip.exe` would take UTF-8 for text in the console's code page.
fn encoded(text: &str, program: &str) -> Vec<u8> {
    if program == "clip.exe" && !text.is_ascii() {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_any_program_the_error_says_what_to_install() {
        let copied = copy_with(&[("no-such-program", &[])], "", &Scratch::for_test());
        assert!(copied.unwrap_err().0.contains("apt install xclip"));
    }

    #[test]
    fn only_windows_gets_utf16_and_only_for_text_beyond_ascii() {
        assert_eq!(encoded("a한", "clip.exe"), b"a\0\x5c\xd5");
        assert_eq!(encoded("a", "clip.exe"), b"a");
        assert_eq!(encoded("한", "xclip"), "한".as_bytes());
    }
}
