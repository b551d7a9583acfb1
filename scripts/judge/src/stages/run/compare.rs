//! Holds an output against its answer, a line at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::ops::Range;
use std::path::Path;

use crate::base::error::{bail, At, Result};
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
    let open = |path| File::open(path).map(BufReader::new).at(path);
    let mut expected = open(answer)?;
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = expected.fill_buf().at(answer)? {
        bail!("{} is UTF-16; save it as UTF-8", answer.display());
    }
    compare(expected, open(output)?, comparison).at(answer)
}

fn compare<R: BufRead + Seek>(
    answer: R,
    output: R,
    comparison: Comparison,
) -> io::Result<Option<Difference>> {
    let mut expected = Units::new(answer, comparison, true);
    let mut found = Units::new(output, comparison, false);
    let common = loop {
        match (expected.next()?, found.next()?) {
            (None, None) => return Ok(None),
            (Some(a), Some(b)) if a == b || are_close(a, b, comparison) => {}
            (Some(a), Some(b)) => break a.iter().zip(b).take_while(|(a, b)| a == b).count(),
            _ => break 0,
        }
    };
    let has_presentation_errors = matches!(comparison, Comparison::Exact | Comparison::LineEnds);
    Ok(Some(Difference {
        expected: expected.excerpt(common),
        found: found.excerpt(common),
        context: (found.number > 1).then(|| Excerpt::around(&found.previous, found.number - 1, 0)),
        is_presentation: has_presentation_errors
            && differ_only_in_space(expected.source, found.source)?,
    }))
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

fn differ_only_in_space<R: BufRead + Seek>(mut answer: R, mut output: R) -> io::Result<bool> {
    answer.rewind()?;
    output.rewind()?;
    if answer.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
        answer.consume(BYTE_ORDER_MARK.len());
    }
    let visible = |text: R| {
        text.bytes()
            .filter(|byte| !byte.as_ref().is_ok_and(u8::is_ascii_whitespace))
    };
    let (mut expected, mut found) = (visible(answer), visible(output));
    loop {
        match (expected.next().transpose()?, found.next().transpose()?) {
            (None, None) => return Ok(true),
            (a, b) if a != b => return Ok(false),
            _ => {}
        }
    }
}

/// The parts of a text that a comparison looks at: lines, trimmed lines or tokens.
struct Units<R> {
    source: R,
    comparison: Comparison,
    /// An answer is forgiven the way it was saved. An output is taken as it is.
    is_answer: bool,
    /// Empty once the text has ended.
    line: Vec<u8>,
    previous: Vec<u8>,
    number: u64,
    /// The current unit's place in `line`.
    unit: Range<usize>,
}

impl<R: BufRead> Units<R> {
    fn new(source: R, comparison: Comparison, is_answer: bool) -> Units<R> {
        Units {
            source,
            comparison,
            is_answer,
            line: Vec::new(),
            previous: Vec::new(),
            number: 0,
            unit: 0..0,
        }
    }

    fn next(&mut self) -> io::Result<Option<&[u8]>> {
        let by_tokens = self.comparison >= Comparison::Tokens;
        let mut unit = if by_tokens {
            token_from(&self.line, self.unit.end)
        } else {
            None
        };
        while unit.is_none() {
            if !self.read_line()? {
                return Ok(None);
            }
            unit = first_unit(&self.line, self.comparison);
        }
        self.unit = unit.unwrap_or_default();
        Ok(Some(&self.line[self.unit.clone()]))
    }

    fn read_line(&mut self) -> io::Result<bool> {
        std::mem::swap(&mut self.line, &mut self.previous);
        self.line.clear();
        self.source.read_until(b'\n', &mut self.line)?;
        self.number += 1;
        if self.is_answer && self.number == 1 && self.line.starts_with(BYTE_ORDER_MARK) {
            self.line.drain(..BYTE_ORDER_MARK.len());
        }
        if self.is_answer && !self.line.is_empty() {
            self.line.truncate(without_line_break(&self.line).len());
            self.line.push(b'\n');
        }
        Ok(!self.line.is_empty())
    }

    /// The current line, around a place in the current unit.
    fn excerpt(&self, place: usize) -> Option<Excerpt> {
        (!self.line.is_empty())
            .then(|| Excerpt::around(&self.line, self.number, self.unit.start + place))
    }
}

fn first_unit(line: &[u8], comparison: Comparison) -> Option<Range<usize>> {
    let end = line.trim_ascii_end().len();
    match comparison {
        Comparison::Exact => Some(0..line.len()),
        Comparison::Lines => Some(0..without_line_break(line).len()),
        Comparison::LineEnds => Some(0..end),
        Comparison::Trimmed => Some(token_from(line, 0)?.start..end),
        Comparison::Tokens | Comparison::Floats { .. } => token_from(line, 0),
    }
}

fn token_from(line: &[u8], from: usize) -> Option<Range<usize>> {
    let start = from
        + line
            .get(from..)?
            .iter()
            .position(|byte| !byte.is_ascii_whitespace())?;
    Some(
        start
            ..start
                + line[start..]
                    .iter()
                    .take_while(|byte| !byte.is_ascii_whitespace())
                    .count(),
    )
}

fn without_line_break(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

impl Excerpt {
    fn around(line: &[u8], number: u64, place: usize) -> Excerpt {
        let starts_character =
            |&place: &usize| line.get(place).is_none_or(|byte| byte & 0xc0 != 0x80);
        // At most three bytes back, in case the line is not UTF-8.
        let boundary = |place: usize| {
            (place.saturating_sub(3)..=place)
                .rfind(starts_character)
                .unwrap_or(place)
        };
        let (start, end) = (
            boundary(place.saturating_sub(EXCERPT)),
            boundary(line.len().min(place + EXCERPT)),
        );
        Excerpt {
            line: number,
            column: 1 + (0..boundary(place)).filter(starts_character).count(),
            text: line[start..end].to_vec(),
            is_cut_before: start > 0,
            is_cut_after: end < line.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Comparison::*;
    use super::*;

    fn difference(answer: &str, output: &str, comparison: Comparison) -> Option<Difference> {
        compare(io::Cursor::new(answer), io::Cursor::new(output), comparison).unwrap()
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
