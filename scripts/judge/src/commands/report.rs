//! Outcomes and tables, as text for people.

use crate::base::process::{Limit, MEGABYTE};
use crate::stages::run::compare::{Difference, Excerpt};
use crate::stages::run::{Outcome, Verdict};

/// How many lines of stderr, or of a checker's message, are shown.
const MOST_LINES: usize = 10;

/// A case's line, and under it the reason for a failure. The name is padded to `width`.
pub fn outcome(name: &str, width: usize, outcome: &Outcome) -> String {
    let (code, mut details) = match &outcome.verdict {
        Verdict::Accepted => ("AC", Vec::new()),
        Verdict::Differs(found) => (
            if found.is_presentation { "PE" } else { "WA" },
            difference(found),
        ),
        Verdict::Rejected(message) if message.trim().is_empty() => {
            ("WA", vec!["the checker rejects the output".to_owned()])
        }
        Verdict::Rejected(message) => (
            "WA",
            message.lines().take(MOST_LINES).map(printable).collect(),
        ),
        Verdict::Exceeded(limit) => (
            limit_code(*limit),
            vec![format!("over the limit on {limit}")],
        ),
        Verdict::Crashed(status) => ("RE", vec![status.to_string()]),
    };
    if !outcome.passed() {
        if outcome.pass > 1 {
            details[0].insert_str(0, &format!("pass {}: ", outcome.pass));
        }
        let stderr: Vec<&str> = outcome.stderr.trim().lines().collect();
        let last_lines = &stderr[stderr.len().saturating_sub(MOST_LINES)..];
        details.extend(
            last_lines
                .iter()
                .map(|line| format!("stderr: {}", printable(line))),
        );
    }
    let (milliseconds, megabytes) = (
        outcome.usage.cpu.as_millis(),
        outcome.usage.memory as f64 / MEGABYTE as f64,
    );
    let heading = format!(
        "  {code:3}  {:width$} {milliseconds:5} ms {megabytes:6.1} MB\n",
        printable(name)
    );
    details
        .iter()
        .fold(heading, |text, detail| format!("{text}       {detail}\n"))
}

/// Rows with their columns lined up.
pub fn table<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) -> String {
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .fold(0, usize::max)
    };
    let lines = rows.iter().map(|row| {
        let cells = row
            .iter()
            .enumerate()
            .map(|(column, cell)| format!("{cell:0$}", width(column)));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    });
    lines.collect()
}

fn limit_code(limit: Limit) -> &'static str {
    match limit {
        Limit::CpuTime | Limit::WallTime => "TLE",
        Limit::Memory => "MLE",
        Limit::Output => "OLE",
    }
}

fn difference(difference: &Difference) -> Vec<String> {
    let mut lines = vec![match (&difference.found, &difference.expected) {
        (Some(found), _) => format!(
            "first difference at line {}, column {}",
            found.line, found.column
        ),
        (None, Some(expected)) => format!(
            "the output ends before line {} of the answer",
            expected.line
        ),
        (None, None) => "the output differs".to_owned(),
    }];
    let shown =
        |excerpt: &Option<Excerpt>| excerpt.as_ref().map_or("(the end)".to_owned(), visible);
    lines.extend(
        difference
            .context
            .iter()
            .map(|context| format!("after     {}", visible(context))),
    );
    lines.push(format!("expected  {}", shown(&difference.expected)));
    lines.push(format!("found     {}", shown(&difference.found)));
    lines
}

/// An excerpt with its white space made visible.
fn visible(excerpt: &Excerpt) -> String {
    let mut text = String::from(if excerpt.is_cut_before { "…" } else { "" });
    for chunk in excerpt.text.utf8_chunks() {
        text += &printable(&chunk.valid().replace(' ', "·").replace('\n', "↵"));
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text + if excerpt.is_cut_after { "…" } else { "" }
}

/// Escapes what would be unseen on a terminal, or obeyed by it.
fn printable(text: &str) -> String {
    let is_unseen = |c: char| c.is_control() || c == '\u{feff}' || c.is_whitespace() && c != ' ';
    text.chars()
        .map(|c| {
            if is_unseen(c) {
                c.escape_default().to_string()
            } else {
                c.to_string()
            }
        })
        .collect()
}
