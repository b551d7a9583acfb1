//! A text as a comparison sees it: the bytes that count, with LF after each line or token.
//!
//! Two texts match if they give the same bytes here. That is worked out a byte at a time, but runs
//! in which the files themselves are equal are skipped at the speed of `memcmp`.

use std::io::{Read, Seek};
use std::{iter, mem};

use crate::judging::window::Window;
use crate::project::Comparison;

pub struct Canonical<'a, R> {
    text: &'a mut Window<R>,
    comparison: Comparison,
    /// The offset of the next byte to read.
    offset: u64,
    /// The offset of the byte that was last returned.
    position: u64,
    /// Whether a line or token has begun, and still lacks its LF.
    is_in_unit: bool,
    unit_start: u64,
    /// Blanks before this offset are known to have text after them on their line.
    inner_blanks_end: u64,
    /// A search for a common prefix before this offset would go over the same bytes again.
    looked_until: u64,
}

impl<'a, R: Read + Seek> Canonical<'a, R> {
    pub fn new(text: &'a mut Window<R>, start: u64, comparison: Comparison) -> Canonical<'a, R> {
        Canonical {
            text,
            comparison,
            offset: start,
            position: start,
            is_in_unit: false,
            unit_start: start,
            inner_blanks_end: 0,
            looked_until: 0,
        }
    }

    #[inline]
    pub fn next(&mut self) -> Option<u8> {
        loop {
            self.position = self.offset;
            let Some(byte) = self.text.byte(self.offset) else {
                let lacks_break = mem::take(&mut self.is_in_unit);
                return (lacks_break && self.comparison != Comparison::Exact).then_some(b'\n');
            };
            self.offset += 1;
            let seen = if byte.is_ascii_whitespace() {
                self.canonical_space(byte)
            } else {
                Some(byte)
            };
            if let Some(seen) = seen {
                if !mem::replace(&mut self.is_in_unit, seen != b'\n') {
                    self.unit_start = self.position;
                }
                return Some(seen);
            }
        }
    }

    /// Reads on while there are only line breaks, and says whether the text ends with them.
    pub fn has_only_line_breaks_left(&mut self) -> bool {
        iter::from_fn(|| self.next()).all(|byte| byte == b'\n')
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// Where the token of the last returned byte starts. Only the comparison of floats needs this.
    pub fn unit_start(&self) -> u64 {
        self.unit_start
    }

    /// Reads the current token again, to its end. Returns `None` if it has more than `max` bytes.
    pub fn retake_token(&mut self, max: usize) -> Option<Vec<u8>> {
        let rest = self.text.iter_from(self.unit_start);
        let token = rest.take_while(|byte| !byte.is_ascii_whitespace());
        let token: Vec<_> = token.take(max + 1).collect();
        (self.offset, self.is_in_unit) = (self.unit_start + token.len() as u64, true);
        (token.len() <= max).then_some(token)
    }

    /// Moves both texts past equal bytes, to a place where what came before no longer matters.
    #[inline]
    pub fn skip_common_prefix(&mut self, other: &mut Canonical<impl Read + Seek>) {
        if self.offset < self.looked_until {
            return;
        }
        let own = self.text.bytes_from(self.offset);
        let mut shared = common_prefix(own, other.text.bytes_from(other.offset));
        self.looked_until = self.offset + shared.len() as u64;
        match self.comparison {
            // An answer's CRLF stands for LF, and an output's does not.
            Comparison::Exact if shared.contains(&b'\r') => return,
            // The last token may go on, and a number must be compared whole.
            Comparison::Floats { .. } => {
                let last_space = shared.iter().rposition(u8::is_ascii_whitespace);
                shared = &shared[..last_space.unwrap_or(0)];
            }
            _ => {}
        }
        // What white space counts for depends on what follows it.
        let length = shared.trim_ascii_end().len() as u64;
        if length > 0 {
            (self.offset, self.is_in_unit) = (self.offset + length, true);
            (other.offset, other.is_in_unit) = (other.offset + length, true);
        }
    }

    /// What the comparison makes of the white space that was just read.
    fn canonical_space(&mut self, byte: u8) -> Option<u8> {
        match self.comparison {
            Comparison::Tokens | Comparison::Floats { .. } => self.is_in_unit.then_some(b'\n'),
            Comparison::Trimmed if !self.is_in_unit => self.skip_indentation(),
            _ if byte == b'\n' => Some(byte),
            Comparison::Exact => Some(byte),
            Comparison::Lines | Comparison::TrailingSpace => {
                let is_spare = byte == b' ' && self.comparison == Comparison::TrailingSpace;
                let mut end = self.position + u64::from(is_spare);
                end += u64::from(self.text.byte(end) == Some(b'\r'));
                if self.ends_line(end) {
                    self.end_line(end)
                } else {
                    Some(byte)
                }
            }
            Comparison::Trimmed => {
                if self.position >= self.inner_blanks_end {
                    self.inner_blanks_end = self.end_of_blanks();
                    if self.ends_line(self.inner_blanks_end) {
                        return self.end_line(self.inner_blanks_end);
                    }
                }
                Some(byte)
            }
        }
    }

    /// Skips the white space that starts a line. An empty line counts for nothing, but one of blanks does.
    fn skip_indentation(&mut self) -> Option<u8> {
        let end = self.end_of_blanks();
        if !self.ends_line(end) {
            self.offset = end;
            return None;
        }
        let carriage_returns = u64::from(self.text.byte(self.position) == Some(b'\r'));
        let is_empty = end == self.position + carriage_returns;
        self.end_line(end).filter(|_| !is_empty)
    }

    /// Where the white space that was just read ends, on its line.
    fn end_of_blanks(&mut self) -> u64 {
        let is_blank = |byte: &u8| byte.is_ascii_whitespace() && *byte != b'\n';
        self.position
            + self
                .text
                .iter_from(self.position)
                .take_while(is_blank)
                .count() as u64
    }

    fn ends_line(&mut self, offset: u64) -> bool {
        matches!(self.text.byte(offset), None | Some(b'\n'))
    }

    /// Counts everything up to the line's end at `offset` as one line break.
    fn end_line(&mut self, offset: u64) -> Option<u8> {
        self.offset = offset + u64::from(self.text.byte(offset).is_some());
        Some(b'\n')
    }
}

fn common_prefix<'a>(a: &'a [u8], b: &[u8]) -> &'a [u8] {
    const BLOCK: usize = 32;
    let blocks = iter::zip(a.as_chunks::<BLOCK>().0, b.as_chunks::<BLOCK>().0);
    let start = BLOCK * blocks.take_while(|(a, b)| a == b).count();
    let rest = a[start..].iter().zip(&b[start..]);
    &a[..start + rest.take_while(|(a, b)| a == b).count()]
}
