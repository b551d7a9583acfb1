//! Uses the clipboard, through the system's own program.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::process::{Command, Output, Stdio};

use crate::base::{bail, Result, Scratch};
use crate::process::os::system::CLIPBOARD;

type Program = (&'static str, &'static [&'static str]);

/// What a system may have for the clipboard. The first program that works is used.
pub struct Programs {
    pub writers: &'static [Program],
    pub readers: &'static [Program],
    /// What to do if none is installed.
    pub remedy: &'static str,
}

pub fn read_clipboard() -> Result<Vec<u8>> {
    first_that_works(CLIPBOARD.readers, |command| {
        command.stdin(Stdio::null()).output()
    })
}

pub fn copy_to_clipboard(text: &str, scratch: &Scratch) -> Result {
    let (input, errors) = (scratch.join("clipboard"), scratch.join("errors"));
    let copy = |command: &mut Command| {
        fs::write(
            &input,
            encoded(text, &command.get_program().to_string_lossy()),
        )?;
        // xclip and wl-copy leave a process that serves the clipboard, so a pipe would never be closed.
        command
            .stdin(File::open(&input)?)
            .stdout(Stdio::null())
            .stderr(File::create(&errors)?);
        let status = command.status()?;
        Ok(Output {
            status,
            stdout: Vec::new(),
            stderr: fs::read(&errors)?,
        })
    };
    first_that_works(CLIPBOARD.writers, copy).map(drop)
}

/// Returns the stdout of the first program for which `run` succeeds.
fn first_that_works(
    programs: &[Program],
    run: impl Fn(&mut Command) -> io::Result<Output>,
) -> Result<Vec<u8>> {
    let mut failures = String::new();
    for &(program, arguments) in programs {
        match run(Command::new(program).args(arguments).current_dir("/")) {
            Ok(output) if output.status.success() => return Ok(output.stdout),
            Ok(Output { status, stderr, .. }) => {
                let errors = String::from_utf8_lossy(stderr.trim_ascii());
                failures += &format!("\n{program} failed ({status}): {errors}");
            }
            Err(cause) if cause.kind() == ErrorKind::NotFound => {}
            Err(cause) => failures += &format!("\ncannot run {program}: {cause}"),
        }
    }
    if !failures.is_empty() {
        bail!("the clipboard cannot be reached.{failures}");
    }
    bail!(
        "no program for the clipboard was found.\n{}",
        CLIPBOARD.remedy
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
        let copied = first_that_works(&[("no-such-program", &[])], Command::output);
        let message = copied.unwrap_err().0;
        assert!(message.ends_with(CLIPBOARD.remedy));
        #[cfg(target_os = "linux")]
        assert!(message.contains("apt install xclip"));
    }

    #[test]
    fn only_windows_gets_utf16_and_only_for_text_beyond_ascii() {
        assert_eq!(encoded("a한", "clip.exe"), b"a\0\x5c\xd5");
        assert_eq!(encoded("a", "clip.exe"), b"a");
        assert_eq!(encoded("한", "xclip"), "한".as_bytes());
    }
}
