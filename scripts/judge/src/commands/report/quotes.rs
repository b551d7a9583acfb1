//! Quotes as much of an input, a message or a conversation as is worth reading.

use std::path::Path;

use super::details::Details;
use super::visible::{Visible, WIDTH};
use crate::base::text;
use crate::judging::run::{Speaker, Transcript, OUTPUT_KEPT};

pub const SHORT_BYTES: usize = 1000;
const SHORT_LINES: usize = 20;
const OUTPUT_LINES: usize = 100;
const MESSAGE_LINES: usize = 10;
const MAX_LINE_WIDTH: usize = 200;
const EMPTY: &str = "(empty)";

/// Returns all the lines of a short text, and none of a long one: part of an input is of no use.
pub fn if_short(bytes: &[u8]) -> Option<Vec<String>> {
    if bytes.len() > SHORT_BYTES {
        return None;
    }
    if bytes.is_empty() {
        return Some(vec![EMPTY.to_owned()]);
    }
    let text = bytes.strip_suffix(b"\n").unwrap_or(bytes);
    let lines = Vec::from_iter(text.split(|&byte| byte == b'\n').map(text::printable));
    let is_narrow = lines.iter().all(|line| text::width(line) <= MAX_LINE_WIDTH);
    (lines.len() <= SHORT_LINES && is_narrow).then_some(lines)
}

/// The first lines of an output that only the user can judge.
pub fn start_of_output(bytes: &[u8]) -> Vec<String> {
    if bytes.is_empty() {
        return vec![EMPTY.to_owned()];
    }
    let text = bytes.strip_suffix(b"\n").unwrap_or(bytes);
    let mut lines = text.split(|&byte| byte == b'\n');
    let visible = |line| Visible::prose(line).start(MAX_LINE_WIDTH).text();
    let mut shown = Vec::from_iter(lines.by_ref().take(OUTPUT_LINES).map(visible));
    if lines.next().is_some() || bytes.len() == OUTPUT_KEPT {
        shown.push("(the rest is not shown)".to_owned());
    }
    shown
}

pub fn show_if_short(label: &str, text: Option<&[u8]>, details: &mut Details) {
    details.rows(label, text.and_then(if_short).unwrap_or_default());
}

/// Shows a file's text if that is short, and otherwise its path.
pub fn show_file(label: &str, text: &[u8], path: &Path, details: &mut Details) {
    let place = || vec![format!("in {}", super::path(path))];
    details.rows(label, if_short(text).unwrap_or_else(place));
}

/// The first lines of a checker's or an interactor's message.
pub fn message(bytes: &[u8]) -> impl Iterator<Item = String> + '_ {
    prose(bytes).take(MESSAGE_LINES)
}

/// The last lines of stderr, or the lines from a panic on: its message says more than a backtrace.
pub fn stderr(bytes: &[u8]) -> impl Iterator<Item = String> {
    // The panic's note on backtraces is dropped, because it holds only with `--debug`.
    let is_advice = |line: &String| line.starts_with("note: run with `RUST_BACKTRACE=1`");
    let lines = Vec::from_iter(prose(bytes).filter(|line| !is_advice(line)));
    let panic = lines.iter().rposition(|it| it.contains(" panicked at "));
    let first = lines
        .len()
        .saturating_sub(MESSAGE_LINES)
        .min(panic.unwrap_or(usize::MAX));
    lines.into_iter().skip(first).take(MESSAGE_LINES)
}

pub fn show_transcript(transcript: &Transcript, details: &mut Details) {
    if transcript.lines.is_empty() {
        details.sentence("neither has sent anything");
    }
    if transcript.is_cut {
        details.row("…", "");
    }
    for line in &transcript.lines {
        let speaker = match line.speaker {
            Speaker::Solution => "solution",
            Speaker::Interactor => "interactor",
        };
        let text = Visible::new(&line.text).start(WIDTH);
        details.row(speaker, &text.painted(details.palette));
    }
}

fn prose(message: &[u8]) -> impl Iterator<Item = String> + '_ {
    let lines = message.split(|&byte| byte == b'\n');
    let lines = lines
        .map(<[u8]>::trim_ascii_end)
        .filter(|it| !it.is_empty());
    lines.map(|line| Visible::prose(line).start(MAX_LINE_WIDTH).text())
}
