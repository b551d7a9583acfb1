//! Asks the user for a case's input, and then for its answer.

use std::io::{self, BufRead, IsTerminal, Read};

use crate::base::{bail, error, text, Error, Result};
use crate::commands::console;
use crate::process::os::{self, END_OF_INPUT_KEY, MAX_TERMINAL_LINE};

pub enum Asker {
    /// The input is all that the pipe holds, so nothing is left for the answer.
    Pipe,
    Terminal {
        last_ended_within_line: bool,
    },
    Clipboard {
        last: Option<Vec<u8>>,
    },
}

impl Asker {
    pub fn on_stdin() -> Asker {
        if io::stdin().is_terminal() {
            Asker::Terminal {
                last_ended_within_line: false,
            }
        } else {
            Asker::Pipe
        }
    }

    pub fn on_clipboard() -> Asker {
        Asker::Clipboard { last: None }
    }

    /// `what` is `input` or `answer`, like the flag that takes it from a file.
    pub fn ask(&mut self, what: &str) -> Result<Vec<u8>> {
        let mut text = match self {
            Asker::Pipe => return read_pipe().map_err(|cause| unreadable(what, cause)),
            Asker::Terminal {
                last_ended_within_line,
            } => {
                let text = ask_for_paste(what, *last_ended_within_line)?;
                *last_ended_within_line = lacks_line_break(&text);
                text
            }
            Asker::Clipboard { last } => {
                let text = ask_for_copy(what, last.as_deref())?;
                *last = Some(text.clone());
                text
            }
        };
        text.extend(lacks_line_break(&text).then_some(b'\n'));
        Ok(text)
    }
}

fn ask_for_paste(what: &str, last_ended_within_line: bool) -> Result<Vec<u8>> {
    let read = || read_paste().map_err(|cause| unreadable(what, cause));
    console::note(&format!(
        "Paste the {what}, if any, and then press {END_OF_INPUT_KEY}:"
    ));
    let mut text = read()?;
    // Other programs need the key twice after an unfinished line, so many users press it twice.
    if text.is_empty() && last_ended_within_line {
        console::note(&format!(
            "If there is no {what}, press {END_OF_INPUT_KEY} once more:"
        ));
        text = read()?;
    }
    let mut lines = text.split(|&byte| byte == b'\n');
    if lines.any(|line| line.len() >= MAX_TERMINAL_LINE) {
        bail!(
            "the terminal cuts a line at {MAX_TERMINAL_LINE} bytes, so no case was saved; \
             put the {what} in a file and use --{what}, or use --clipboard"
        );
    }
    if lacks_line_break(&text) {
        console::note("");
    }
    Ok(text)
}

fn ask_for_copy(what: &str, last: Option<&[u8]>) -> Result<Vec<u8>> {
    let text = read_when_copied(what)?;
    if last != Some(&text) {
        return Ok(text);
    }
    // A few answers do equal their input, so this asks only once more.
    console::note("The clipboard still holds the input.");
    read_when_copied(what)
}

fn unreadable(what: &str, cause: io::Error) -> Error {
    error!("cannot read the {what}: {cause}")
}

fn read_pipe() -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text)?;
    Ok(text)
}

fn lacks_line_break(text: &[u8]) -> bool {
    text.last().is_some_and(|&last| last != b'\n')
}

/// A terminal hands over a line at a time. It hands over less only when the user ends the input.
fn read_paste() -> io::Result<Vec<u8>> {
    let (mut stdin, mut text) = (io::stdin().lock(), Vec::new());
    loop {
        let line = stdin.fill_buf()?.to_vec();
        stdin.consume(line.len());
        // The console of Windows ends each line with CRLF, which the judge's own data does not have.
        match line.strip_suffix(b"\r\n") {
            Some(start) => text.extend([start, b"\n"].concat()),
            None => text.extend(&line),
        }
        if !line.ends_with(b"\n") {
            return Ok(text);
        }
    }
}

/// A browser on Windows copies CRLF, which the judge's own data does not have.
fn read_when_copied(what: &str) -> Result<Vec<u8>> {
    console::prompt(&format!("Copy the {what}, and press Enter:"));
    if !matches!(io::stdin().read_line(&mut String::new()), Ok(1..)) {
        bail!("Enter was not pressed, so no case was saved");
    }
    let copied = String::from_utf8(os::read_clipboard()?);
    let copied = copied.map_err(|_| error!("the clipboard holds no text, so no case was saved"))?;
    Ok(text::normalize(&copied).into())
}
