//! Holds an output against its answer.

use std::ops::Range;
use std::path::Path;

use crate::base::error::{bail, Result};
use crate::base::mapped::Mapped;
use crate::project::judges::Comparison;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// How many bytes of a line are kept on either side of a difference.
const EXCERPT: usize = 40;

/// The first place where an output is not what its answer says.
pub struct Difference {
    /// Whether the judge would call this a presentation error: only white space differs.
    pub is_presentation: bool,
    /// `None` where that text has ended.
    pub expected: Option<Excerpt>,
    pub found: Option<Excerpt>,
    /// The start of the output's line before.
    pub context: Option<Excerpt>,
}

/// Part of a line, its line break included.
pub struct Excerpt {
    pub line: u64,
    /// In characters, from 1.
    pub column: usize,
    pub text: Vec<u8>,
    pub is_cut_before: bool,
    pub is_cut_after: bool,
}

pub fn files(answer: &Path, output: &Path, comparison: Comparison) -> Result<Option<Difference>> {
    let expected = Mapped::open(answer)?;
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = *expected {
        bail!("{} is UTF-16; save it as UTF-8", answer.display());
    }
    Ok(compare(&expected, &Mapped::open(output)?, comparison))
}

fn compare(answer: &[u8], output: &[u8], comparison: Comparison) -> Option<Difference> {
    // An answer is forgiven the way it was saved: a byte-order mark, CRLF, no final line break.
    let answer = answer.strip_prefix(BYTE_ORDER_MARK).unwrap_or(answer);
    let mut expected = Units::new(answer, comparison, true);
    let mut found = Units::new(output, comparison, comparison != Comparison::Exact);
    let common = loop {
        match (expected.next(), found.next()) {
            (None, None) => return None,
            (Some(a), Some(b))
                if (a == b || are_close(a, b, comparison)) && found.line.has_break => {}
            (Some(a), Some(b)) => break a.iter().zip(b).take_while(|(a, b)| a == b).count(),
            _ => break 0,
        }
    };
    let has_presentation_errors = matches!(comparison, Comparison::Exact | Comparison::LineEnds);
    Some(Difference {
        expected: expected.excerpt(common),
        found: found.excerpt(common),
        context: (found.previous.number > 0).then(|| found.previous.excerpt(0)),
        is_presentation: has_presentation_errors && without_space(answer).eq(without_space(output)),
    })
}

fn are_close(expected: &[u8], found: &[u8], comparison: Comparison) -> bool {
    let Comparison::Floats { tolerance } = comparison else {
        return false;
    };
    let number = |token| {
        std::str::from_utf8(token)
            .ok()?
            .parse()
            .ok()
            .filter(|x: &f64| x.is_finite())
    };
    number(expected)
        .zip(number(found))
        .is_some_and(|(a, b)| (a - b).abs() <= tolerance * a.abs().max(1.0))
}

fn without_space(text: &[u8]) -> impl Iterator<Item = &u8> {
    text.iter().filter(|byte| !byte.is_ascii_whitespace())
}

/// The parts of a text that a comparison looks at: lines, trimmed lines or tokens.
struct Units<'a> {
    rest: &'a [u8],
    comparison: Comparison,
    /// Whether CRLF and the end of the text both count as LF.
    takes_any_break: bool,
    line: Line<'a>,
    previous: Line<'a>,
    /// The current unit's place in `line`, or `None` once the text has ended.
    unit: Option<Range<usize>>,
}

#[derive(Clone, Copy, Default)]
struct Line<'a> {
    /// Without its line break.
    text: &'a [u8],
    has_break: bool,
    number: u64,
}

impl<'a> Units<'a> {
    fn new(text: &'a [u8], comparison: Comparison, takes_any_break: bool) -> Units<'a> {
        Units {
            rest: text,
            comparison,
            takes_any_break,
            line: Line::default(),
            previous: Line::default(),
            unit: None,
        }
    }

    fn next(&mut self) -> Option<&'a [u8]> {
        let last_token = self
            .unit
            .take()
            .filter(|_| self.comparison >= Comparison::Tokens);
        self.unit = last_token.and_then(|last| token_from(self.line.text, last.end));
        while self.unit.is_none() {
            self.previous = self.line;
            self.line = self.take_line()?;
            self.unit = first_unit(self.line.text, self.comparison);
        }
        self.line.text.get(self.unit.clone()?)
    }

    fn take_line(&mut self) -> Option<Line<'a>> {
        let whole = self.rest.split_inclusive(|&byte| byte == b'\n').next()?;
        self.rest = &self.rest[whole.len()..];
        let mut text = whole.strip_suffix(b"\n").unwrap_or(whole);
        if self.takes_any_break {
            text = text.strip_suffix(b"\r").unwrap_or(text);
        }
        Some(Line {
            text,
            has_break: self.takes_any_break || whole.ends_with(b"\n"),
            number: self.line.number + 1,
        })
    }

    /// The current line, around a place in the current unit.
    fn excerpt(&self, place: usize) -> Option<Excerpt> {
        Some(self.line.excerpt(self.unit.as_ref()?.start + place))
    }
}

fn first_unit(line: &[u8], comparison: Comparison) -> Option<Range<usize>> {
    let end = line.trim_ascii_end().len();
    match comparison {
        Comparison::Exact | Comparison::Lines => Some(0..line.len()),
        Comparison::LineEnds => Some(0..end),
        Comparison::Trimmed => Some(token_from(line, 0)?.start..end),
        Comparison::Tokens | Comparison::Floats { .. } => token_from(line, 0),
    }
}

fn token_from(line: &[u8], from: usize) -> Option<Range<usize>> {
    let rest = line.get(from..)?.trim_ascii_start();
    let token = rest.split(u8::is_ascii_whitespace).next()?;
    let start = line.len() - rest.len();
    (!token.is_empty()).then_some(start..start + token.len())
}

impl Line<'_> {
    fn excerpt(self, place: usize) -> Excerpt {
        let Line { text, .. } = self;
        let starts_character =
            |&place: &usize| text.get(place).is_none_or(|byte| byte & 0xc0 != 0x80);
        // At most three bytes back, in case the line is not UTF-8.
        let boundary = |place: usize| {
            (place.saturating_sub(3)..=place)
                .rfind(starts_character)
                .unwrap_or(place)
        };
        let start = boundary(place.saturating_sub(EXCERPT));
        let end = boundary(text.len().min(place + EXCERPT));
        let line_break = (self.has_break && end == text.len()).then_some(b'\n');
        Excerpt {
            line: self.number,
            column: 1 + (0..boundary(place)).filter(starts_character).count(),
            text: text[start..end].iter().copied().chain(line_break).collect(),
            is_cut_before: start > 0,
            is_cut_after: end < text.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Comparison::*;
    use super::*;

    fn difference(answer: &str, output: &str, comparison: Comparison) -> Option<Difference> {
        compare(answer.as_bytes(), output.as_bytes(), comparison)
    }

    fn verdict(answer: &str, output: &str, comparison: Comparison) -> &'static str {
        difference(answer, output, comparison).map_or("AC", |found| {
            if found.is_presentation {
                "PE"
            } else {
                "WA"
            }
        })
    }

    #[test]
    fn each_comparison_forgives_what_its_judge_does_however_the_answer_was_saved() {
        for (output, verdicts) in [
            ("  a\n8 9\n", "AC AC AC AC AC"),
            ("  a\n8 9", "PE AC AC AC AC"),
            ("  a\r\n8 9\r\n", "PE AC AC AC AC"),
            ("  a \n8 9\n", "PE WA AC AC AC"),
            ("a\n8 9\n", "PE WA PE AC AC"),
            ("  a\n\n8 9\n\n", "PE WA PE AC AC"),
            ("  a\n8\n9\n", "PE WA PE WA AC"),
            ("  a\n89\n", "PE WA PE WA WA"),
            ("  a\n8 9\n0\n", "WA WA WA WA WA"),
            ("\u{feff}  a\n8 9\n", "WA WA WA WA WA"),
            ("  a\n", "WA WA WA WA WA"),
            ("", "WA WA WA WA WA"),
        ] {
            for answer in ["  a\n8 9\n", "\u{feff}  a\r\n8 9\r\n", "  a\n8 9"] {
                let found =
                    [Exact, Lines, LineEnds, Trimmed, Tokens].map(|by| verdict(answer, output, by));
                assert_eq!(found.join(" "), verdicts, "{output:?} for {answer:?}");
            }
        }
        assert_eq!(verdict("\u{feff}", "", Exact), "AC");
    }

    #[test]
    fn floats_may_be_off_by_an_absolute_or_a_relative_tolerance() {
        for (answer, output, expected) in [
            ("2e9", "2000000000.5", "AC"),
            ("x 0", "x 0.0000005", "AC"),
            ("1", "1.00001", "WA"),
            ("1", "nan", "WA"),
            ("inf", "1", "WA"),
            ("x", "y", "WA"),
        ] {
            assert_eq!(
                verdict(answer, output, Floats { tolerance: 1e-6 }),
                expected,
                "{output}"
            );
        }
    }

    #[test]
    fn a_long_line_is_cut_around_the_difference() {
        let line = |middle| format!("ok\n{}{middle}{}\n", "가".repeat(500), "z".repeat(500));
        let Difference { found, context, .. } =
            difference(&line('나'), &line('너'), Exact).unwrap();
        let found = found.unwrap();
        assert_eq!(
            (
                found.line,
                found.column,
                found.is_cut_before,
                found.is_cut_after
            ),
            (2, 501, true, true)
        );
        assert!(String::from_utf8(found.text).unwrap().contains("가너z"));
        assert_eq!(context.unwrap().text, b"ok\n");
    }
}
