//! Compares an output with its answer, in fixed memory however long their lines are.

mod canonical;
mod excerpt;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Take};
use std::path::Path;

use super::window::Window;
use crate::base::{bail, error, text, At, Result};
use crate::project::Comparison;
use canonical::Canonical;
pub use excerpt::Excerpt;

/// How many lines of the output are kept before the one that differs.
const CONTEXT: usize = 2;
/// A longer token is no number. The exact value of any `f64` is shorter.
const MAX_NUMBER_LENGTH: usize = 2000;

/// The first place where an output is not what its answer says.
pub struct Difference {
    pub comparison: Comparison,
    /// Whether the judge would call this a presentation error: only white space differs.
    pub is_presentation: bool,
    /// Whether all that is wrong is that the output ends without a line break.
    pub lacks_final_line_break: bool,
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
    let mut expected = Window::new(without_ctrl_z(File::open(answer).at(answer)?).at(answer)?);
    if text::is_utf16(expected.bytes_from(0)) {
        bail!("{} is UTF-16; save it as UTF-8", answer.display());
    }
    let mut found = Window::new(output);
    let mut difference = compare(&mut expected, &mut found, comparison, ignores_case);
    // An answer that is read as a clean text must not turn its own copy into a wrong output.
    if difference.is_some() && is_copy(answer, &mut found).at(answer)? {
        difference = compare_with_copy(&mut expected, comparison);
    }
    expected.finish().at(answer)?;
    found
        .finish()
        .map_err(|cause| error!("cannot read the output back: {cause}"))?;
    Ok(difference)
}

/// Leaves out the Ctrl-Z that ends a file from DOS.
fn without_ctrl_z(mut file: File) -> io::Result<Take<File>> {
    let (length, mut last) = (file.metadata()?.len(), [0]);
    if length > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
        file.rewind()?;
    }
    Ok(file.take(length - u64::from(last == [0x1a])))
}

fn is_copy(answer: &Path, output: &mut Window<&File>) -> io::Result<bool> {
    let mut answer = Window::new(File::open(answer)?);
    let mut offset = 0;
    loop {
        let (expected, found) = (answer.bytes_from(offset), output.bytes_from(offset));
        let length = expected.len().min(found.len());
        if length == 0 || expected[..length] != found[..length] {
            let is_equal = expected == found;
            return answer.finish().map(|()| is_equal);
        }
        offset += length as u64;
    }
}

/// Judges an output that has the answer's very bytes. UVa still requires a final line break.
fn compare_with_copy(
    answer: &mut Window<impl Read + Seek>,
    comparison: Comparison,
) -> Option<Difference> {
    let (start, end) = (start_of_text(answer), answer.iter_from(0).count() as u64);
    let (context, found) = excerpt::around(answer, start, end, CONTEXT);
    (comparison == Comparison::Exact && !found.is_past_the_end()).then(|| Difference {
        comparison,
        is_presentation: true,
        lacks_final_line_break: true,
        expected: found.clone(),
        found,
        context,
    })
}

/// The offset after any byte-order mark.
fn start_of_text(answer: &mut Window<impl Read + Seek>) -> u64 {
    let start: Vec<u8> = answer.iter_from(0).take(text::BOM.len()).collect();
    (start.len() - text::without_bom(&start).len()) as u64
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
    let start = start_of_text(answer);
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
    let expected = expected.with_plain_line_break();
    let rest: Vec<u8> = answer.iter_from(in_answer).take(3).collect();
    let is_answer_over = matches!(&rest[..], b"" | b"\n" | b"\r\n");
    Some(Difference {
        comparison,
        is_presentation,
        lacks_final_line_break: is_answer_over
            && found.after.is_empty()
            && !found.before.is_empty(),
        expected,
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
            _ => {
                let positions = [expected.position(), found.position()];
                let is_forgiven = comparison == Comparison::TrailingSpace
                    && match (a, b) {
                        (Some(b'\n'), None) => expected.has_only_line_breaks_left(),
                        (None, Some(b'\n')) => found.has_only_line_breaks_left(),
                        _ => false,
                    };
                return (!is_forgiven).then_some(positions);
            }
        }
    }
}

fn number(token: Vec<u8>) -> Option<f64> {
    let number: f64 = String::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

pub fn are_close(expected: f64, found: f64, tolerance: f64) -> bool {
    // Parsing rounds, which must not tip a difference of exactly the tolerance over it.
    (expected - found).abs() <= (tolerance + f64::EPSILON) * expected.abs().max(1.0)
}

fn without_space(text: &mut Window<impl Read + Seek>, from: u64) -> impl Iterator<Item = u8> + '_ {
    text.iter_from(from)
        .filter(|byte| !byte.is_ascii_whitespace())
}
