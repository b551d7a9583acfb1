//! Turns an offset in a file into a line, a column, and the text around them.

use std::collections::VecDeque;
use std::io::{Read, Seek};

use crate::judging::window::Window;

/// How many bytes of a line are kept on either side of a place: more than fit on a screen's line.
const CONTEXT_BYTES: u64 = 400;

/// Part of a line, on both sides of a place in it.
#[derive(Clone)]
pub struct Excerpt {
    /// Lines and columns count from 1, and a column is a character.
    pub line: u64,
    pub column: u64,
    pub before: Vec<u8>,
    /// The rest of the line, with its line break. It is empty at the end of the file.
    pub after: Vec<u8>,
}

impl Excerpt {
    /// Whether the file has no such line.
    pub fn is_past_the_end(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    /// Has LF in place of a CRLF at the line's end.
    pub(super) fn with_plain_line_break(mut self) -> Excerpt {
        if self.after.ends_with(b"\r\n") {
            self.after.remove(self.after.len() - 2);
        }
        self
    }
}

/// Returns the starts of up to `context` earlier lines, and the line at `offset`. The text begins
/// at `start`.
pub fn around(
    text: &mut Window<impl Read + Seek>,
    start: u64,
    offset: u64,
    context: usize,
) -> (Vec<Excerpt>, Excerpt) {
    let (mut line, mut line_starts) = (1, VecDeque::from([start]));
    for_each_block(text, start, offset, |block_start, block| {
        let breaks = count(block, |byte| byte == b'\n');
        line += breaks;
        let line_ends = (0..block.len())
            .rev()
            .filter(|&index| block[index] == b'\n');
        let last_ends: Vec<_> = line_ends.take((context + 1).min(breaks as usize)).collect();
        line_starts.extend(
            last_ends
                .iter()
                .rev()
                .map(|&index| block_start + index as u64 + 1),
        );
        line_starts.drain(..line_starts.len().saturating_sub(context + 1));
    });
    let line_start = line_starts.pop_back().unwrap_or(start);

    // The place may be within a character, which is at most three bytes back if the text is UTF-8.
    let mut candidates = (offset.saturating_sub(3).max(line_start)..=offset).rev();
    let position = candidates.find(|&position| text.byte(position).is_none_or(starts_character));
    let earlier = (line - line_starts.len() as u64..).zip(line_starts);
    let earlier: Vec<_> = earlier
        .map(|(line, start)| excerpt(text, line, start, start))
        .collect();
    (
        earlier,
        excerpt(text, line, line_start, position.unwrap_or(offset)),
    )
}

fn excerpt(
    text: &mut Window<impl Read + Seek>,
    line: u64,
    line_start: u64,
    position: u64,
) -> Excerpt {
    let mut column = 1;
    for_each_block(text, line_start, position, |_, block| {
        column += count(block, starts_character)
    });
    let from = position.saturating_sub(CONTEXT_BYTES).max(line_start);
    let before = text
        .iter_from(from)
        .take((position - from) as usize)
        .collect();
    let mut after: Vec<_> = text
        .iter_from(position)
        .take(CONTEXT_BYTES as usize)
        .collect();
    if let Some(line_break) = after.iter().position(|&byte| byte == b'\n') {
        after.truncate(line_break + 1);
    }
    Excerpt {
        line,
        column,
        before,
        after,
    }
}

fn for_each_block(
    text: &mut Window<impl Read + Seek>,
    mut from: u64,
    to: u64,
    mut visit: impl FnMut(u64, &[u8]),
) {
    while from < to && text.byte(from).is_some() {
        let bytes = text.bytes_from(from);
        let block = &bytes[..bytes.len().min((to - from) as usize)];
        visit(from, block);
        from += block.len() as u64;
    }
}

fn starts_character(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

/// Counts in sums of one byte each, because a vector register holds sixteen of those.
fn count(bytes: &[u8], is_counted: impl Fn(u8) -> bool) -> u64 {
    let sum = |chunk: &[u8]| {
        chunk
            .iter()
            .map(|&byte| u8::from(is_counted(byte)))
            .sum::<u8>()
    };
    bytes.chunks(224).map(sum).map(u64::from).sum()
}
