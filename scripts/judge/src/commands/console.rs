//! Results go to stdout, and everything else to stderr. Unlike `println!`, neither can panic.

use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};

use super::report::layout;
use crate::base::{bail, text, Result};

/// Prints to stdout. A closed pipe, as after `head`, is no error: the exit status tells the result.
pub fn result(text: &str) -> Result {
    let mut stdout = io::stdout();
    let written = stdout.write_all(text.as_bytes());
    match written.and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            bail!("cannot write to stdout: {error}")
        }
        _ => Ok(()),
    }
}

/// Prints a line of progress or advice.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", fitted(line));
}

pub fn error(message: &str) {
    diagnostic(Style::Bad, "error:", message);
}

pub fn warning(message: &str) {
    diagnostic(Style::Warning, "warning:", message);
}

/// A message may quote a file's name or a program's words, which a terminal must not obey.
fn diagnostic(style: Style, level: &str, message: &str) {
    let lines: Vec<_> = message.lines().map(text::printable).collect();
    let text = fitted(&format!("{level} {}", lines.join("\n")));
    let painted = Palette::of_stderr().paint_start(style, level, &text);
    let _ = writeln!(io::stderr(), "{painted}");
}

/// Breaks long sentences if stderr is a terminal. A log keeps each on one line, where a search finds it,
/// and a compiler's quotes of the source stay as they are.
fn fitted(text: &str) -> String {
    if !io::stderr().is_terminal() {
        return text.to_owned();
    }
    let is_sentence_start = |c: char| c.is_alphabetic() || "`/".contains(c);
    let fit = |line: &str| {
        if line.starts_with(is_sentence_start) {
            layout::paragraph(line).trim_end().to_owned()
        } else {
            line.to_owned()
        }
    };
    text.lines().map(fit).collect::<Vec<_>>().join("\n")
}

/// Prints a question, and leaves the cursor after it.
pub fn prompt(question: &str) {
    let _ = write!(io::stderr(), "{question} ");
}

/// Replaces the line at the cursor, if stderr is a terminal. An empty `line` clears it.
pub fn show_status(line: &str) {
    if takes_escape_codes(&io::stderr()) {
        let _ = io::stderr().write_all(format!("\r{line}\x1b[K").as_bytes());
    }
}

/// Clears the terminal, or leaves an empty line in a log.
pub fn clear_screen() {
    let is_terminal = takes_escape_codes(&io::stdout()) && takes_escape_codes(&io::stderr());
    let _ = write!(
        io::stderr(),
        "{}",
        if is_terminal { "\x1b[H\x1b[2J" } else { "\n" }
    );
}

#[derive(Clone, Copy)]
pub enum Style {
    Good,
    Bad,
    Warning,
    Faint,
}

/// Paints text in colour, if its stream is a terminal that allows that.
#[derive(Clone, Copy)]
pub struct Palette {
    is_on: bool,
}

impl Palette {
    pub const PLAIN: Palette = Palette { is_on: false };

    pub fn of_stdout() -> Palette {
        Palette::of(&io::stdout())
    }

    pub fn of_stderr() -> Palette {
        Palette::of(&io::stderr())
    }

    pub fn paint(self, style: Style, text: &str) -> String {
        let code = match style {
            Style::Good => "32",
            Style::Bad => "1;31",
            Style::Warning => "1;33",
            Style::Faint => "2",
        };
        if self.is_on && !text.is_empty() {
            format!("\x1b[{code}m{text}\x1b[0m")
        } else {
            text.to_owned()
        }
    }

    /// Paints `start`, with which `text` begins. Wrap `text` first, because colour codes have no width.
    pub fn paint_start(self, style: Style, start: &str, text: &str) -> String {
        text.replacen(start, &self.paint(style, start), 1)
    }

    fn of(stream: &impl IsTerminal) -> Palette {
        let is_allowed = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let is_on = is_allowed && takes_escape_codes(stream);
        Palette { is_on }
    }
}

fn takes_escape_codes(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}
