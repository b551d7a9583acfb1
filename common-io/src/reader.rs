//! Reading tokens and values from a stream.

use std::io::{Cursor, Read};

use crate::scan::{is_blank, token_length};
use crate::window::Window;
use crate::{decimal, sys, Error, Readable, Result, Writable};

/// How much of a token an error quotes, in bytes.
const QUOTED: usize = 40;

/// Streams input through a 64 KiB buffer, and validates all that it parses.
///
/// A *blank* is a space or any byte below it, and a *token* is a run of other bytes. A leading
/// UTF-8 byte-order mark is skipped; UTF-16 is an error. Every call takes time linear in the bytes
/// that it consumes, and waits for no input beyond the blank that ends its last token.
pub struct Reader {
    window: Window,
}

impl Reader {
    /// Reads from any source, which needs no buffering of its own.
    ///
    /// ```
    /// let mut input = common_io::Reader::new(std::io::Cursor::new("7"));
    /// assert_eq!(input.read::<u8>()?, 7);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    pub fn new(mut source: impl Read + 'static) -> Reader {
        let source = Box::new(move |buffer: &mut [u8]| sys::read_from(&mut source, buffer));
        Reader {
            window: Window::new(Some(source)),
        }
    }

    /// Reads from memory, for tests.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("7");
    /// assert_eq!(input.read::<u8>()?, 7);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    pub fn from_bytes(text: impl AsRef<[u8]>) -> Reader {
        Reader::new(Cursor::new(text.as_ref().to_vec()))
    }

    #[inline]
    pub(crate) fn stdin() -> Reader {
        Reader {
            window: Window::new(None),
        }
    }

    /// Reads one value. Fails if the input ends first, or if a token is not what `T` needs.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("3 -4\n1x2");
    /// assert_eq!(input.read::<(u8, i32)>()?, (3, -4));
    /// let error = input.read::<i32>().unwrap_err();
    /// assert_eq!(error.to_string(), r#"input line 2: expected an integer, found "1x2""#);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read_from(self)
    }

    /// Like [`read`](Self::read), but gives `None` if the input ends before the value's first
    /// token. Half a tuple is an error.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("1 2\n");
    /// assert_eq!(input.try_read()?, Some([1, 2]));
    /// assert_eq!(input.try_read::<[i32; 2]>()?, None);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn try_read<T: Readable>(&mut self) -> Result<Option<T>> {
        if self.at_end()? {
            return Ok(None);
        }
        self.read().map(Some)
    }

    /// The next token, of any length, borrowed until the next call. Fails at the end of input.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("  #.#\r\n");
    /// assert_eq!(input.token()?, b"#.#");
    /// assert!(input.token().is_err());
    /// # common_io::Result::<()>::Ok(())
    /// ```
    pub fn token(&mut self) -> Result<&[u8]> {
        if self.at_end()? {
            return Err(self.expected("a token"));
        }
        let mut length = token_length(self.window.unread());
        while self.window.is_cut(length) {
            self.window.grow()?;
            length += token_length(&self.window.unread()[length..]);
        }
        self.window.consume(length);
        let consumed = self.window.consumed();
        Ok(&consumed[consumed.len() - length..])
    }

    /// Like [`token`](Self::token), but gives `None` at the end of input.
    ///
    /// ```
    /// assert_eq!(common_io::Reader::from_bytes(" \n").try_token()?, None);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    pub fn try_token(&mut self) -> Result<Option<&[u8]>> {
        if self.at_end()? {
            return Ok(None);
        }
        self.token().map(Some)
    }

    /// Skips blanks, and says whether the input ends there.
    ///
    /// ```
    /// assert!(common_io::Reader::from_bytes("\r\n").at_end()?);
    /// assert!(!common_io::Reader::from_bytes("\r\n0").at_end()?);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn at_end(&mut self) -> Result<bool> {
        loop {
            match self.fill_buf()?.first() {
                None => return Ok(true),
                Some(&byte) if is_blank(byte) => self.window.consume(1),
                Some(_) => return Ok(false),
            }
        }
    }

    /// The buffered input, for a parser of one's own. It is refilled once it has all been
    /// [consumed](Self::consume), so it is empty only at the end of input. It never ends inside a
    /// token, unless that token has 64 KiB or more.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("x=12\n");
    /// assert!(input.fill_buf()?.starts_with(b"x="));
    /// input.consume(2);
    /// assert_eq!(input.read::<i32>()?, 12);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn fill_buf(&mut self) -> Result<&[u8]> {
        if self.window.unread().is_empty() {
            self.window.refill()?;
        }
        Ok(self.window.unread())
    }

    /// Marks `count` bytes of what [`fill_buf`](Self::fill_buf) gave as read, or all of it if
    /// there are fewer.
    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.window.consume(count);
    }

    /// An error at the line of the last token read.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("\n5\n");
    /// let n: u32 = input.read()?;
    /// assert_eq!(input.error((n, " is odd")).to_string(), "input line 2: 5 is odd");
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn error(&self, message: impl Writable) -> Error {
        self.error_here().and_write(message)
    }

    /// An error that quotes the token just read, or says that the input has ended.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("maybe");
    /// input.token()?;
    /// let error = input.expected("yes or no");
    /// assert_eq!(error.to_string(), r#"input line 1: expected yes or no, found "maybe""#);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[cold]
    #[inline(never)]
    pub fn expected(&self, what: &str) -> Error {
        let error = self.error_here().and(b"expected ").and(what.as_bytes());
        let token = self.window.consumed().rsplit(|&byte| is_blank(byte)).next();
        match token.unwrap_or_default() {
            [] => error.and(b", found the end of input"),
            token if token.len() > QUOTED => {
                error.and(b", found \"").and(&token[..QUOTED]).and(b"...\"")
            }
            token => error.and(b", found \"").and(token).and(b"\""),
        }
    }

    #[cold]
    #[inline(never)]
    fn error_here(&self) -> Error {
        let line = self.window.place().text_line;
        Error::empty()
            .and(b"input line ")
            .and_write(line)
            .and(b": ")
    }

    /// Reads an integer from `-below` to `above`, in two's complement. `in_range` names that range.
    #[inline]
    pub(crate) fn integer(&mut self, below: u64, above: u64, in_range: &str) -> Result<u64> {
        if !self.at_end()? {
            if let Some(parsed) = decimal::parse(self.window.padded()) {
                let (limit, value) = match parsed.negative {
                    true => (below, parsed.magnitude.wrapping_neg()),
                    false => (above, parsed.magnitude),
                };
                if parsed.magnitude <= limit && !self.window.is_cut(parsed.length) {
                    self.window.consume(parsed.length);
                    return Ok(value);
                }
            }
        }
        Err(self.bad_integer(in_range))
    }

    #[cold]
    #[inline(never)]
    fn bad_integer(&mut self, in_range: &str) -> Error {
        let (mut length, mut all_digits) = (0, false);
        for &byte in self
            .window
            .unread()
            .iter()
            .take_while(|&&byte| !is_blank(byte))
        {
            let after_sign = length == 1 && matches!(self.window.unread()[0], b'-' | b'+');
            all_digits = byte.is_ascii_digit() && (all_digits || length == 0 || after_sign);
            length += 1;
        }
        self.window.consume(length);
        self.expected(if all_digits { in_range } else { "an integer" })
    }
}
