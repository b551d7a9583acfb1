//! Reads a case's file or a solution's output, and knows whose fault it is if that fails.

use std::any::{type_name, Any};
use std::error::Error;
use std::fmt::{self, Display};
use std::io::{BufRead, Cursor};
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::Result;

/// Tokens and lines. A read waits only for the line that it needs, so it can hold a conversation.
pub struct Text {
    name: &'static str,
    is_the_solutions: bool,
    source: Box<dyn BufRead>,
    /// The current line, of which `used` bytes have been read.
    line: String,
    used: usize,
    line_number: u64,
}

/// The solution's output is not what was asked for.
#[derive(Debug)]
pub struct Mistake(String);

impl Text {
    /// The next token, as any type that parses. `String` is the token itself. A float from the solution
    /// must be finite, because `nan` slips through most comparisons.
    pub fn read<T: FromStr + Any>(&mut self) -> Result<T> {
        let (name, must_be_finite) = (short_name::<T>(), self.is_the_solutions);
        let is_allowed = |value: &T| !must_be_finite || is_finite(value);
        self.parse(is_allowed, || format!("a value of type {name}"))
    }

    /// Like [`read`](Self::read), but fails unless the value lies in `range`.
    pub fn read_in<T: FromStr + PartialOrd + Display>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        let wanted = || format!("a value from {} to {}", range.start(), range.end());
        self.parse(|value| range.contains(value), wanted)
    }

    /// The text from the next token to the end of its line, without the white space there.
    pub fn line(&mut self) -> Result<String> {
        if self.is_at_end()? {
            return Err(self.mismatch("a line", ""));
        }
        let line = self.line[self.used..].trim_end_matches(is_space).to_owned();
        self.used = self.line.len();
        Ok(line)
    }

    /// All that has not been read, with LF for CRLF.
    pub fn rest(&mut self) -> Result<String> {
        let mut rest = self.line[self.used..].to_owned();
        while self.next_line()? {
            rest += &self.line;
        }
        Ok(rest.replace("\r\n", "\n"))
    }

    /// Skips white space, and tells whether that was all.
    pub fn is_at_end(&mut self) -> Result<bool> {
        loop {
            self.used = self.line.len() - self.line[self.used..].trim_start_matches(is_space).len();
            if self.used < self.line.len() {
                return Ok(false);
            }
            if !self.next_line()? {
                return Ok(true);
            }
        }
    }

    /// Forgives the way a file was saved: a byte-order mark, and DOS's final Ctrl-Z.
    pub(crate) fn of_file(name: &'static str, text: &str) -> Text {
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
        Text {
            name,
            is_the_solutions: false,
            ..Text::of_solution(Cursor::new(text.to_owned()))
        }
    }

    pub(crate) fn of_solution(source: impl BufRead + 'static) -> Text {
        Text {
            name: "output",
            is_the_solutions: true,
            source: Box::new(source),
            line: String::new(),
            used: 0,
            line_number: 0,
        }
    }

    /// Fails if a token is left.
    pub(crate) fn finish(&mut self) -> Result {
        match self.token()? {
            token if token.is_empty() => Ok(()),
            token => Err(self.mismatch("nothing more", &token)),
        }
    }

    fn parse<T: FromStr>(
        &mut self,
        is_allowed: impl Fn(&T) -> bool,
        wanted: impl Fn() -> String,
    ) -> Result<T> {
        let token = self.token()?;
        let value = token
            .parse()
            .ok()
            .filter(|value| !token.is_empty() && is_allowed(value));
        value.ok_or_else(|| self.mismatch(&wanted(), &token))
    }

    /// The token is empty at the end of the text.
    fn token(&mut self) -> Result<String> {
        self.is_at_end()?;
        let token = self.line[self.used..]
            .split(is_space)
            .next()
            .unwrap_or_default();
        self.used += token.len();
        Ok(token.to_owned())
    }

    fn next_line(&mut self) -> Result<bool> {
        let mut bytes = Vec::new();
        self.source.read_until(b'\n', &mut bytes)?;
        (self.line, self.used) = (String::from_utf8_lossy(&bytes).into_owned(), 0);
        self.line_number += u64::from(!bytes.is_empty());
        Ok(!bytes.is_empty())
    }

    fn mismatch(&self, wanted: &str, token: &str) -> Box<dyn Error> {
        let Text {
            name, line_number, ..
        } = self;
        let message = match token.char_indices().nth(40) {
            _ if token.is_empty() => format!("expected {wanted}, but the {name} has ended"),
            Some((cut, _)) => format!(
                "{name} line {line_number}: expected {wanted}, found {:?}…",
                &token[..cut]
            ),
            None => format!("{name} line {line_number}: expected {wanted}, found {token:?}"),
        };
        if self.is_the_solutions {
            Mistake(message).into()
        } else {
            message.into()
        }
    }
}

fn is_space(c: char) -> bool {
    c.is_ascii_whitespace()
}

/// A value of any type but a float counts as finite.
fn is_finite(value: &dyn Any) -> bool {
    let narrow = value.downcast_ref::<f32>().map(|&value| f64::from(value));
    narrow
        .or(value.downcast_ref().copied())
        .map_or(true, f64::is_finite)
}

fn short_name<T>() -> &'static str {
    type_name::<T>().rsplit("::").next().unwrap_or_default()
}

impl Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Error for Mistake {}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;
    use crate::Trickle;

    #[test]
    fn tokens_and_lines_are_read_however_they_arrive_or_were_saved() {
        let clean = "1 -2\n\n한 a  b \nx\ny";
        let saved = format!("\u{feff}{}\x1a", clean.replace('\n', "\r\n"));
        let trickles =
            (0..20).map(|seed| Text::of_solution(BufReader::new(Trickle::new(clean, 3, seed))));
        for mut text in trickles.chain([Text::of_file("input", &saved)]) {
            assert_eq!(text.read::<u8>().unwrap(), 1);
            assert_eq!(text.read_in(-2..=0).unwrap(), -2);
            assert_eq!(text.read::<char>().unwrap(), '한');
            assert_eq!(text.line().unwrap(), "a  b");
            assert!(!text.is_at_end().unwrap());
            assert_eq!(text.rest().unwrap(), "x\ny");
            assert!(text.finish().is_ok() && text.line().is_err());
        }
    }

    #[test]
    fn a_failed_read_names_its_place_and_blames_the_author() {
        let mut output = Text::of_solution(Cursor::new("\n7 nan NaN inf x extra"));
        let errors = [
            output.read_in(1..=6).unwrap_err(),
            output.read_in(0.0..=1.0).unwrap_err(),
            output.read::<f64>().unwrap_err(),
            output.read::<f32>().unwrap_err(),
            output.read::<i32>().unwrap_err(),
            output.finish().unwrap_err(),
            output.read::<String>().unwrap_err(),
        ];
        assert!(errors.iter().all(|error| error.is::<Mistake>()));
        assert_eq!(
            errors.map(|error| error.to_string()),
            [
                "output line 2: expected a value from 1 to 6, found \"7\"",
                "output line 2: expected a value from 0 to 1, found \"nan\"",
                "output line 2: expected a value of type f64, found \"NaN\"",
                "output line 2: expected a value of type f32, found \"inf\"",
                "output line 2: expected a value of type i32, found \"x\"",
                "output line 2: expected nothing more, found \"extra\"",
                "expected a value of type String, but the output has ended",
            ]
        );
        assert!(!Text::of_file("input", "x")
            .read::<i32>()
            .unwrap_err()
            .is::<Mistake>());
    }
}
