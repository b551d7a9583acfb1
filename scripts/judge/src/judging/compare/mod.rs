//! Compares an output with its answer, in fixed memory however long their lines are.

mod canonical;
mod excerpt;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read, Seek, Take};
use std::os::unix::fs::FileExt;
use std::path::Path;

use super::window::Window;
use crate::base::{bail, error, At, Result};
use crate::project::Comparison;
use canonical::Canonical;
pub use excerpt::Excerpt;

/// How many lines of the output are kept before the one that differs.
const CONTEXT: usize = 2;
/// A longer token is no number. The exact value of any `f64` is shorter.
const MAX_NUMBER_LENGTH: usize = 2000;

/// The first place where an output is not what its answer says.
pub struct Difference {
    /// Whether the judge would call this a presentation error: only white space differs.
    pub is_presentation: bool,
    pub expected: Excerpt,
    pub found: Excerpt,
    /// The starts of the output's lines before the one that differs.
    pub context: Vec<Excerpt>,
}

pub fn files(
    answer: &Path,
    output: &File,
    comparison: Comparison,
    ignores_case: bool,
) -> Result<Option<Difference>> {
    let mut expected = Window::new(open_answer(answer).at(answer)?);
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = expected.bytes_from(0) {
        bail!("{} is UTF-16; save it as UTF-8", answer.display());
    }
    let mut found = Window::new(output);
    let difference = compare(&mut expected, &mut found, comparison, ignores_case);
    expected.finish().at(answer)?;
    found
        .finish()
        .map_err(|cause| error!("cannot read the output back: {cause}"))?;
    Ok(difference)
}

/// Opens an answer, without the Ctrl-Z that ends a file from DOS.
fn open_answer(path: &Path) -> io::Result<Take<File>> {
    let (file, mut last) = (File::open(path)?, [0]);
    let length = file.metadata()?.len();
    file.read_at(&mut last, length.saturating_sub(1))?;
    Ok(file.take(length - u64::from(last == [0x1a])))
}

fn compare(
    answer: &mut Window<impl Read + Seek>,
    output: &mut Window<impl Read + Seek>,
    comparison: Comparison,
    ignores_case: bool,
) -> Option<Difference> {
    let fold = |byte: u8| {
        if ignores_case {
            byte.to_ascii_lowercase()
        } else {
            byte
        }
    };
    // An answer is forgiven the way it was saved: a byte-order mark, CRLF, no final line break.
    let has_bom = answer.iter_from(0).take(3).eq("\u{feff}".bytes());
    let start = if has_bom { 3 } else { 0 };
    let forgiving = match comparison {
        Comparison::Exact => Comparison::Lines,
        other => other,
    };
    let [in_answer, in_output] = first_difference(
        Canonical::new(answer, start, forgiving),
        Canonical::new(output, 0, comparison),
        comparison,
        fold,
    )?;
    let is_presentation = matches!(comparison, Comparison::Exact | Comparison::TrailingSpace)
        && without_space(answer, in_answer)
            .map(fold)
            .eq(without_space(output, in_output).map(fold));
    let (_, expected) = excerpt::around(answer, start, in_answer, 0);
    let (context, found) = excerpt::around(output, 0, in_output, CONTEXT);
    Some(Difference {
        is_presentation,
        expected: expected.with_plain_line_break(),
        found,
        context,
    })
}

/// Returns the offsets of the first difference, in the answer and in the output. Two bytes are equal
/// if `fold` maps them to the same byte.
fn first_difference(
    mut expected: Canonical<impl Read + Seek>,
    mut found: Canonical<impl Read + Seek>,
    comparison: Comparison,
    fold: impl Fn(u8) -> u8,
) -> Option<[u64; 2]> {
    loop {
        found.skip_common_prefix(&mut expected);
        let (a, b) = (expected.next(), found.next());
        match comparison {
            _ if a.is_none() && b.is_none() => return None,
            _ if a.map(&fold) == b.map(&fold) => {}
            Comparison::Floats { tolerance } if a.is_some() && b.is_some() => {
                let starts = [expected.unit_start(), found.unit_start()];
                let a = expected.retake_token(MAX_NUMBER_LENGTH).and_then(number);
                let b = found.retake_token(MAX_NUMBER_LENGTH).and_then(number);
                if !a.zip(b).is_some_and(|(a, b)| are_close(a, b, tolerance)) {
                    return Some(starts);
                }
            }
            _ => return Some([expected.position(), found.position()]),
        }
    }
}

fn number(token: Vec<u8>) -> Option<f64> {
    let number: f64 = String::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

fn are_close(expected: f64, found: f64, tolerance: f64) -> bool {
    // Parsing rounds, which must not tip a difference of exactly the tolerance over it.
    (expected - found).abs() <= (tolerance + f64::EPSILON) * expected.abs().max(1.0)
}

fn without_space(text: &mut Window<impl Read + Seek>, from: u64) -> impl Iterator<Item = u8> + '_ {
    text.iter_from(from)
        .filter(|byte| !byte.is_ascii_whitespace())
}
