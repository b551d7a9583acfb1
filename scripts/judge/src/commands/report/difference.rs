//! Shows where an output first differs from its answer.

use super::details::Details;
use super::visible::{Visible, WIDTH};
use crate::commands::console::Style;
use crate::judging::compare::Difference;

pub fn reason(
    Difference {
        expected, found, ..
    }: &Difference,
) -> String {
    let place = format!(
        "first difference at line {}, column {}",
        found.line, found.column
    );
    match (found.is_past_the_end(), expected.is_past_the_end()) {
        (true, _) if found.line == 1 => "the output is empty".to_owned(),
        (true, _) => format!(
            "the output ends before line {} of the answer",
            expected.line
        ),
        (_, true) => format!("{place}: the answer has ended"),
        _ if expected.line != found.line => {
            format!("{place} (line {} of the answer)", expected.line)
        }
        _ => place,
    }
}

pub fn show(difference: &Difference, details: &mut Details) {
    let Difference {
        expected,
        found,
        context,
        ..
    } = difference;
    let palette = details.palette;
    for excerpt in context {
        let line = Visible::new(&excerpt.after).start(WIDTH);
        // A long number leaves no room for the word.
        let word = if excerpt.line < 100_000 { "line " } else { "" };
        details.row(&format!("{word}{}", excerpt.line), &line.painted(palette));
    }
    // Both lines are cut alike, so that what is equal in them lines up.
    let rest = Visible::new(&expected.after)
        .width()
        .max(Visible::new(&found.after).width());
    let width_before = WIDTH - rest.min(WIDTH / 2);
    let mut indent = 0;
    for (label, excerpt, style) in [
        ("expected", expected, Style::Good),
        ("found", found, Style::Bad),
    ] {
        let before = Visible::new(&excerpt.before).end(width_before);
        indent = before.width();
        let after = match excerpt.is_past_the_end() {
            true => "(the end)".to_owned(),
            false => Visible::new(&excerpt.after).start(WIDTH - indent).text(),
        };
        details.row(
            label,
            &(before.painted(palette) + &palette.paint(style, &after)),
        );
    }
    if !found.is_past_the_end() {
        details.row("", &(" ".repeat(indent) + &palette.paint(Style::Bad, "^")));
    }
}
