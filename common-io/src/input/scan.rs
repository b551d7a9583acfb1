//! Reading values that have punctuation between them.

use super::buffer::InputBuffer;
use super::errors::MAX_QUOTED;
use super::float::Float;
use super::integer::{self, Magnitude, Range};
use super::pattern::{Kind, Pattern};
use super::{Readable, Reader};
use crate::block::is_blank;
use crate::raw::Cursor;
use crate::{Error, Result};

impl Reader {
    /// Reads values with punctuation between them. `pattern` has a `{}` for each value, and the rest of
    /// it is literals that the input must have too.
    ///
    /// - Blanks are skipped before each value and each character of a literal.
    /// - A value ends at a blank, or at the literal after its `{}`. A number's sign is not taken for that
    ///   literal, so `{}-{}` reads `-1--2`. A value is never empty.
    /// - In `{}{}`, a number ends after its digits, and a `char` after one character.
    /// - If a blank and a word follow a `{}`, only a blank ends a `String`: `{} and {}` reads `Sandy and Anna`.
    /// - Braces need no escape: `{{},{}}` reads `{1,2}`.
    /// - A type of your own takes one `{}`. It is read from the text up to the next literal, or else must
    ///   find its own end.
    ///
    /// # Errors
    ///
    /// A mismatch is an error that names the line. The text that did not match has been consumed.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("10:05 (1, -2)\n3-4");
    /// assert_eq!(input.scan::<(u32, u32)>("{}:{}")?, (10, 5));
    /// assert_eq!(input.scan::<[i32; 2]>("({},{})")?, [1, -2]);
    /// let error = input.scan::<(u32, u32)>("{}/{}").unwrap_err();
    /// assert_eq!(error.to_string(), r#"input line 2: expected an integer, found "3-4""#);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn scan<T: Readable>(&mut self, pattern: &str) -> Result<T> {
        let pattern = &mut Pattern::new(pattern);
        let value = T::scan_from(self, pattern)?;
        self.cursor
            .with_buffer(|buffer| buffer.match_literals(pattern))?;
        pattern.finish()?;
        Ok(value)
    }

    /// Like [`scan`](Self::scan), but returns `None` if only blanks are left.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("3/4\n");
    /// assert_eq!(input.try_scan("{}/{}")?, Some((3, 4)));
    /// assert_eq!(input.try_scan::<(u8, u8)>("{}/{}")?, None);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn try_scan<T: Readable>(&mut self, pattern: &str) -> Result<Option<T>> {
        if self.at_end()? {
            return Ok(None);
        }
        self.scan(pattern).map(Some)
    }

    /// Scans a type of the user's own, whose `read_from` would not stop at a literal. With `{},{}` on `1,2`,
    /// it is first given `1` alone. If that fails, as `(1` of `(1,2),(3,4)` would, it reads from the input itself.
    pub(super) fn scan_by_reading<T: Readable>(&mut self, pattern: &mut Pattern) -> Result<T> {
        let length = self
            .cursor
            .with_buffer(|buffer| buffer.find_value(pattern, Kind::Other))?;
        let (text, rest) = self.cursor.unread().split_at(length);
        if rest.first().is_some_and(|&byte| !is_blank(byte)) {
            let cursor = Cursor::new(InputBuffer::holding(text)?);
            let mut alone = Reader { cursor };
            if let (Ok(value), []) = (alone.read(), alone.cursor.unread()) {
                self.consume(length);
                return Ok(value);
            }
        }
        self.read()
    }
}

impl InputBuffer {
    #[inline(never)]
    pub(super) fn scan_integer<M: Magnitude>(
        &mut self,
        pattern: &mut Pattern,
        range: Range<M>,
        in_range: &str,
    ) -> Result<M> {
        self.scan_value(pattern, Kind::Number, |text| {
            integer::parse_any(text, range, in_range)
        })
    }

    #[inline(never)]
    pub(super) fn scan_float<F: Float>(&mut self, pattern: &mut Pattern) -> Result<F> {
        self.scan_value(pattern, Kind::Number, |text| {
            F::parse_any(text).ok_or("a number")
        })
    }

    pub(super) fn scan_bytes(&mut self, pattern: &mut Pattern) -> Result<Vec<u8>> {
        self.scan_value(pattern, Kind::Text, |text| Ok(text.to_vec()))
    }

    pub(super) fn scan_string(&mut self, pattern: &mut Pattern) -> Result<String> {
        self.scan_value(pattern, Kind::Text, |text| {
            String::from_utf8(text.to_vec()).or(Err("UTF-8 text"))
        })
    }

    /// Consumes the literals up to the pattern's next placeholder, and moves the pattern past that.
    pub(super) fn reach_value(&mut self, pattern: &mut Pattern) -> Result {
        self.match_literals(pattern)?;
        pattern.take_placeholder()
    }

    /// Consumes literals and a value, and parses the value. An error of `parse` says what was expected.
    fn scan_value<'a, T>(
        &mut self,
        pattern: &mut Pattern,
        kind: Kind,
        parse: impl FnOnce(&[u8]) -> Result<T, &'a str>,
    ) -> Result<T> {
        let length = self.find_value(pattern, kind)?;
        if length == 0 {
            return Err(self.mismatch(b"a value"));
        }
        let value =
            parse(&self.bytes.unread()[..length]).map_err(|what| self.bad_value(length, what))?;
        self.bytes.consume(length);
        Ok(value)
    }

    /// Consumes a value of `length` bytes, and quotes it.
    #[cold]
    fn bad_value(&mut self, length: usize, expected: &str) -> Error {
        // A list with no blanks is one long token. Each error would search the buffer for its start, and
        // the quote would end before the value. With a blank put before it, the value is quoted alone.
        let mut before = self.bytes.consumed().iter().rev().take(MAX_QUOTED);
        if !before.any(|&byte| is_blank(byte)) {
            self.bytes.blank_out_last();
        }
        self.bytes.consume(length);
        self.expected(expected)
    }

    /// Moves on to the next value, and returns its length.
    fn find_value(&mut self, pattern: &mut Pattern, kind: Kind) -> Result<usize> {
        self.reach_value(pattern)?;
        self.skip_blanks()?;
        let terminator = pattern.terminator(kind);
        // A sign belongs to the number, even where the terminator is a dash.
        let mut length =
            usize::from(kind != Kind::Text && matches!(self.bytes.unread(), [b'-' | b'+', ..]));
        loop {
            let rest = &self.bytes.unread()[length..];
            if rest.len() < terminator.length() && self.is_cut() {
                self.refill()?;
            } else if terminator.starts(rest) {
                break;
            } else {
                length += 1;
            }
        }
        Ok(length)
    }

    /// Consumes the literals up to the pattern's next placeholder or its end.
    #[inline(never)]
    fn match_literals(&mut self, pattern: &mut Pattern) -> Result {
        while let literal @ [_, ..] = pattern.take_literal() {
            for byte in literal {
                self.skip_blanks()?;
                if self.bytes.unread().first() != Some(byte) {
                    return Err(self.mismatch(Error::new(('"', literal, '"')).as_bytes()));
                }
                self.bytes.consume(1);
            }
        }
        Ok(())
    }

    /// Consumes the rest of the token, so that the error can quote it.
    #[cold]
    fn mismatch(&mut self, expected: &[u8]) -> Error {
        match self.take_token(usize::MAX) {
            Ok(_) => self.expected_after(self.bytes.consumed(), expected),
            Err(error) => error,
        }
    }
}
