//! Quotes as much of an input, a message or a conversation as is worth reading.

use std::path::Path;

use super::details::Details;
use super::visible::{cut, Visible, WIDTH};
use crate::base::text;
use crate::judging::run::{Kept, Speaker, Transcript};

pub const SHORT_BYTES: usize = 1000;
const SHORT_LINES: usize = 20;
const OUTPUT_LINES: usize = 100;
const MESSAGE_LINES: usize = 10;
/// A line of a message is cut to this width, and then broken into several rows.
const MESSAGE_WIDTH: usize = 240;
const EMPTY: &str = "(empty)";

/// Returns all the lines of a short text, and none of a long one: part of an input is of no use.
pub fn if_short(bytes: &[u8]) -> Option<Vec<String>> {
    if bytes.len() > SHORT_BYTES {
        return None;
    }
    if bytes.is_empty() {
        return Some(vec![EMPTY.to_owned()]);
    }
    let lines: Vec<_> = lines_of(bytes).map(text::printable).collect();
    let is_narrow = lines.iter().all(|line| text::width(line) <= WIDTH);
    (lines.len() <= SHORT_LINES && is_narrow).then_some(lines)
}

/// The first lines of an output that only the user can judge.
pub fn start_of_output(bytes: &[u8]) -> Vec<String> {
    if bytes.is_empty() {
        return vec![EMPTY.to_owned()];
    }
    let mut lines = lines_of(bytes);
    let mut shown: Vec<_> = lines
        .by_ref()
        .take(OUTPUT_LINES)
        .map(|line| cut(line, WIDTH))
        .collect();
    if lines.next().is_some() || bytes.len() == Kept::EXCERPTS.output {
        shown.push("(the rest is not shown; try --show)".to_owned());
    }
    shown
}

/// Shows all that was [kept](Kept::WHOLE) of the output and of stderr.
pub fn show_whole(output: Option<&[u8]>, stderr: &[u8], details: &mut Details) {
    let whole = |bytes| -> Vec<String> {
        lines_of(bytes)
            .map(|line| Visible::prose(line).text())
            .collect()
    };
    let note_if_cut = |bytes: &[u8], kept: usize, part: &str| {
        (bytes.len() >= kept).then(|| format!("(only the {part} {} KB are shown)", kept >> 10))
    };
    if let Some(output) = output {
        let mut lines = if output.is_empty() {
            vec![EMPTY.to_owned()]
        } else {
            whole(output)
        };
        lines.extend(note_if_cut(output, Kept::WHOLE.output, "first"));
        details.block("output", &lines);
    }
    if !stderr.is_empty() {
        let note = note_if_cut(stderr, Kept::WHOLE.stderr, "last");
        details.block(
            "stderr",
            &note.into_iter().chain(whole(stderr)).collect::<Vec<_>>(),
        );
    }
}

pub fn show_if_short(label: &str, text: Option<&[u8]>, details: &mut Details) {
    details.rows(label, text.and_then(if_short).unwrap_or_default());
}

/// Shows a file's text if that is short, and otherwise its path.
pub fn show_file(label: &str, text: &[u8], path: &Path, details: &mut Details) {
    match if_short(text) {
        Some(lines) => details.rows(label, lines),
        None => details.unbroken_row(label, &format!("in {}", super::path(path))),
    }
}

pub fn first_line(message: &[u8]) -> Option<String> {
    prose(message).next()
}

/// The lines of a checker's or an interactor's message. A long one loses its middle, because the reason
/// may come first, or at the end of a log.
pub fn message(bytes: &[u8]) -> impl Iterator<Item = String> {
    let mut lines: Vec<_> = prose(bytes).collect();
    if lines.len() > MESSAGE_LINES {
        let middle = MESSAGE_LINES / 2 - 1..lines.len() - MESSAGE_LINES / 2;
        lines.splice(middle, ["…".to_owned()]);
    }
    lines.into_iter()
}

/// Shows the last lines of stderr, or the lines from a panic on: its message says more than a backtrace.
pub fn show_stderr(bytes: &[u8], details: &mut Details) {
    // The panic's note on backtraces is dropped, because it holds only with `--debug`.
    let is_advice = |line: &String| line.starts_with("note: run with `RUST_BACKTRACE=1`");
    let lines: Vec<_> = prose(bytes).filter(|line| !is_advice(line)).collect();
    let panic = lines
        .iter()
        .rposition(|line| line.contains(" panicked at "));
    let first = lines
        .len()
        .saturating_sub(MESSAGE_LINES)
        .min(panic.unwrap_or(usize::MAX));
    details.wrapped_rows("stderr", lines.into_iter().skip(first).take(MESSAGE_LINES));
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

/// A word that is wider than a row keeps only its end, where a path has the file's name and the line.
fn prose(message: &[u8]) -> impl Iterator<Item = String> + '_ {
    let lines = lines_of(message).map(<[u8]>::trim_ascii_end);
    lines.filter(|line| !line.is_empty()).map(|line| {
        let line = cut(line, MESSAGE_WIDTH);
        let words = line
            .split(' ')
            .map(|word| Visible::prose(word.as_bytes()).end(WIDTH).text());
        words.collect::<Vec<_>>().join(" ")
    })
}

fn lines_of(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = bytes.strip_suffix(b"\n").unwrap_or(bytes);
    text.split(|&byte| byte == b'\n')
}
