//! Shows where an output first differs from its answer.

use super::details::Details;
use super::visible::{Visible, WIDTH};
use crate::commands::console::Style;
use crate::judging::compare::{are_close, Difference, Excerpt};
use crate::project::Comparison;

/// The errors that problems allow, from the default on.
const USUAL_TOLERANCES: [f64; 4] = [Comparison::DEFAULT_TOLERANCE, 1e-5, 1e-4, 1e-3];

pub fn reason(difference: &Difference) -> String {
    let (expected, found) = (&difference.expected, &difference.found);
    let (line, column, answer_line) = (found.line, found.column, expected.line);
    let place = format!("first difference at line {line}, column {column}");
    match (found.is_past_the_end(), expected.is_past_the_end()) {
        _ if difference.lacks_final_line_break => {
            "the output has no final line break, and UVa requires one".to_owned()
        }
        (true, _) if found.line == 1 => "the output is empty".to_owned(),
        (true, _) => format!("the output ends before line {answer_line} of the answer"),
        (_, true) => format!("{place}: the answer has ended"),
        _ if answer_line != line => format!("{place} (line {answer_line} of the answer)"),
        _ => place,
    }
}

pub fn show(difference: &Difference, details: &mut Details) {
    let (expected, found) = (&difference.expected, &difference.found);
    let palette = details.palette;
    if difference.lacks_final_line_break {
        return details.row(
            "found",
            &Visible::new(&found.before).end(WIDTH).painted(palette),
        );
    }
    for excerpt in &difference.context {
        let line = Visible::new(&excerpt.after).start(WIDTH);
        // A long number leaves no room for the word.
        let word = if excerpt.line < 100_000 { "line " } else { "" };
        details.row(&format!("{word}{}", excerpt.line), &line.painted(palette));
    }
    // Both lines are cut alike, so that what is equal in them lines up.
    let widths = [expected, found].map(|excerpt| Visible::new(&excerpt.after).width());
    let width_before = WIDTH - widths[0].max(widths[1]).min(WIDTH / 2);
    let mut indent = 0;
    for (label, excerpt, style) in [
        ("expected", expected, Style::Good),
        ("found", found, Style::Bad),
    ] {
        let before = Visible::new(&excerpt.before).end(width_before);
        indent = before.width();
        let after = if excerpt.is_past_the_end() {
            "(the end)".to_owned()
        } else {
            Visible::new(&excerpt.after).start(WIDTH - indent).text()
        };
        let line = before.painted(palette) + &palette.paint(style, &after);
        details.row(label, &line);
    }
    if !found.is_past_the_end() {
        details.row("", &(" ".repeat(indent) + &palette.paint(Style::Bad, "^")));
    }
}

/// Whether the rest of the line differs, but only in letter case.
pub fn is_only_in_letter_case(difference: &Difference) -> bool {
    let [expected, found] =
        [&difference.expected, &difference.found].map(|excerpt| excerpt.after.trim_ascii());
    expected != found && expected.eq_ignore_ascii_case(found)
}

/// The keys that allow the difference, if it is a small one between two floats.
pub fn hint_on_floats(difference: &Difference) -> Vec<String> {
    let Some((expected, found)) = differing_floats(difference) else {
        return Vec::new();
    };
    let allows = |&tolerance: &f64| are_close(expected, found, tolerance);
    let Some(tolerance) = USUAL_TOLERANCES.into_iter().find(allows) else {
        return Vec::new();
    };
    let mut lines = vec![format!(
        "if the judge allows an error of {tolerance:e}, start the file with"
    )];
    let is_floats = matches!(difference.comparison, Comparison::Floats { .. });
    lines.extend((!is_floats).then(|| "// judge: compare = \"floats\"".to_owned()));
    let is_implied = !is_floats && tolerance == Comparison::DEFAULT_TOLERANCE;
    lines.extend((!is_implied).then(|| format!("// judge: tolerance = {tolerance:e}")));
    lines
}

/// The expected number and the one that was found, if they are written differently and either has a fraction.
fn differing_floats(difference: &Difference) -> Option<(f64, f64)> {
    let (expected, found) = (
        token_at(&difference.expected)?,
        token_at(&difference.found)?,
    );
    let has_fraction = expected.contains('.') || found.contains('.');
    let numbers = (expected.parse().ok()?, found.parse().ok()?);
    (has_fraction && expected != found).then_some(numbers)
}

/// The token that the place is in, or that ends there.
fn token_at(excerpt: &Excerpt) -> Option<String> {
    let start = excerpt.before.rsplit(u8::is_ascii_whitespace).next()?;
    let end = excerpt.after.split(u8::is_ascii_whitespace).next()?;
    String::from_utf8([start, end].concat()).ok()
}
