//! Reading tokens and values from a stream.

use std::io::{self, Read};
use std::mem::size_of;

use super::buffer::{InputBuffer, Source, CAPACITY};
use super::Readable;
use crate::raw::Cursor;
use crate::{sys, Error, Result};

/// The most bytes that `read_vec` allocates before any value has arrived.
const MAX_PREALLOCATION: usize = 1 << 20;
/// Empty rows take memory but no input, so nothing else would stop a wild count of them.
const MAX_EMPTY_ROWS: usize = 1_000_000;

/// Streams input through a 64 KiB buffer, and validates all that it parses.
///
/// A *blank* is a space or any byte below it, and a *token* is a run of other bytes. A leading
/// UTF-8 byte-order mark is skipped; UTF-16 is an error. Every call takes time linear in the bytes
/// that it consumes, and waits for no input beyond the blank that ends its last token.
///
/// A bad token is consumed, so reading can go on after the error. The exceptions are input in UTF-16, and
/// an integer of 64 KiB or more, which is refused before its end is read.
pub struct Reader {
    pub(super) cursor: Cursor,
}

impl Reader {
    /// Reads from any source, which needs no buffering of its own.
    ///
    /// ```
    /// let mut input = common_io::Reader::new(std::io::Cursor::new("7"));
    /// assert_eq!(input.read::<u8>()?, 7);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    pub fn new(source: impl Read + 'static) -> Reader {
        Reader::with_capacity(source, CAPACITY)
    }

    /// Reads from memory, for tests.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("7");
    /// assert_eq!(input.read::<u8>()?, 7);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    pub fn from_bytes(text: impl AsRef<[u8]>) -> Reader {
        let text = text.as_ref().to_vec();
        let capacity = CAPACITY.min(text.len() + 1);
        Reader::with_capacity(io::Cursor::new(text), capacity)
    }

    fn with_capacity(mut source: impl Read + 'static, capacity: usize) -> Reader {
        let source = Box::new(move |buffer: &mut [u8]| sys::read_from(&mut source, buffer));
        Reader::with_source(Some(source), capacity)
    }

    #[inline]
    pub(crate) fn stdin() -> Reader {
        Reader::with_source(None, CAPACITY)
    }

    #[inline]
    fn with_source(source: Option<Source>, capacity: usize) -> Reader {
        Reader {
            cursor: Cursor::new(InputBuffer::new(source, capacity)),
        }
    }

    #[inline]
    pub(crate) fn is_stdin(&self) -> bool {
        self.cursor.buffer().is_stdin()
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
    #[inline(always)]
    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read_from(self)
    }

    /// Like [`read`](Self::read), but returns `None` if the input ends before the value's first
    /// token. To find that out, it skips blanks first. Half a tuple is an error.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("1 2\n");
    /// assert_eq!(input.try_read()?, Some([1, 2]));
    /// assert_eq!(input.try_read::<[i32; 2]>()?, None);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[cfg_attr(not(optsize), inline(always))]
    pub fn try_read<T: Readable>(&mut self) -> Result<Option<T>> {
        if !(T::STARTS_WITH_TOKEN && self.cursor.sees_token()) {
            if T::STARTS_WITH_TOKEN {
                // This happens so rarely that its code need not be inlined.
                self.cursor.with_buffer(InputBuffer::skip_blanks)?;
            } else {
                self.cursor.skip_blanks()?;
            }
            if self.cursor.unread().is_empty() {
                return Ok(None);
            }
        }
        self.read().map(Some)
    }

    /// Reads `count` values. Memory grows with the values that arrive, so a wild count on a short
    /// input is an ordinary error.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("3\n10 20 30");
    /// let count = input.read()?;
    /// assert_eq!(input.read_vec::<i32>(count)?, [10, 20, 30]);
    /// assert!(input.read_vec::<i32>(usize::MAX).is_err());
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while items.len() < count {
            let step = items
                .len()
                .max(MAX_PREALLOCATION / size_of::<T>().max(1) + 1);
            let step = step.min(count - items.len());
            items.reserve_exact(step);
            T::read_many(self, &mut items, step)?;
        }
        Ok(items)
    }

    /// Reads a map, a token to a row. Fails if a row does not have exactly `columns` bytes. Rows with
    /// spaces in them need [`line`](Self::line). With no columns it reads nothing, and returns up to a
    /// million empty rows.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("#.#\n..#\n##\n");
    /// assert_eq!(input.grid(2, 3)?, [b"#.#", b"..#"]);
    /// let error = input.grid(1, 3).unwrap_err();
    /// assert_eq!(error.to_string(), r###"input line 3: expected a row of 3 bytes, found "##""###);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn grid(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<u8>>> {
        let mut grid = Vec::new();
        for _ in 0..rows {
            let row = match columns {
                0 if rows > MAX_EMPTY_ROWS => return Err(self.error("too many empty rows")),
                0 => &[],
                _ => self.try_token()?.unwrap_or_default(),
            };
            if row.len() != columns {
                let what = Error::new(("a row of ", columns, " bytes"));
                return Err(self
                    .cursor
                    .buffer()
                    .expected_after(self.cursor.consumed(), what.as_bytes()));
            }
            grid.push(row.to_vec());
        }
        Ok(grid)
    }

    /// The next token, of any length, borrowed until the next call. Fails at the end of input.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("  #.#\r\n");
    /// assert_eq!(input.token()?, b"#.#");
    /// assert!(input.token().is_err());
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[cfg_attr(not(optsize), inline(always))]
    pub fn token(&mut self) -> Result<&[u8]> {
        self.cursor.token(|buffer| buffer.skip_token(true))
    }

    /// Like [`token`](Self::token), but returns `None` at the end of input.
    ///
    /// ```
    /// assert_eq!(common_io::Reader::from_bytes(" \n").try_token()?, None);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[cfg_attr(not(optsize), inline(always))]
    pub fn try_token(&mut self) -> Result<Option<&[u8]>> {
        let token = self.cursor.token(|buffer| buffer.skip_token(false))?;
        Ok((!token.is_empty()).then_some(token))
    }

    /// The next line, of any length and without its LF or CRLF, borrowed until the next call. Gives
    /// `None` at the end of input.
    ///
    /// After a token, it gives the rest of that token's line, or the next line if that rest is blank.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("2\r\n\r\nAsh\r\n1 ab");
    /// assert_eq!(input.read::<u8>()?, 2);
    /// assert_eq!(input.line()?.unwrap(), b"");
    /// assert_eq!(input.line()?.unwrap(), b"Ash");
    /// assert_eq!(input.read::<u8>()?, 1);
    /// assert_eq!(input.line()?.unwrap(), b" ab");
    /// assert_eq!(input.line()?, None);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    ///
    /// Where a line must come:
    ///
    /// ```
    /// # let mut input = common_io::Reader::from_bytes("Red Oak");
    /// let Some(name) = input.line()? else {
    ///     return Err(input.expected("a name"));
    /// };
    /// # assert_eq!(name, b"Red Oak");
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn line(&mut self) -> Result<Option<&[u8]>> {
        let line = self.cursor.with_buffer(InputBuffer::line)?;
        Ok(line.map(move |line| &self.cursor.consumed()[line]))
    }

    /// Like [`line`](Self::line), but gives text. Fails if the line is not UTF-8.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("Red Oak\r\n");
    /// assert_eq!(input.text_line()?, Some("Red Oak"));
    /// assert_eq!(input.text_line()?, None);
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn text_line(&mut self) -> Result<Option<&str>> {
        let line = self.cursor.with_buffer(InputBuffer::line)?;
        let input: &Reader = self;
        let text = line.map(|line| std::str::from_utf8(&input.cursor.consumed()[line]));
        text.transpose().map_err(|_| input.expected("UTF-8 text"))
    }

    /// All that is left of the input, byte for byte, borrowed until the next call.
    ///
    /// ```
    /// let mut input = common_io::Reader::from_bytes("1 a\r\n b");
    /// input.token()?;
    /// assert_eq!(input.rest()?, b" a\r\n b");
    /// assert_eq!(input.rest()?, b"");
    /// # common_io::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn rest(&mut self) -> Result<&[u8]> {
        let length = self.cursor.with_buffer(InputBuffer::skip_rest)?;
        let consumed = self.cursor.consumed();
        Ok(&consumed[consumed.len() - length..])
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
        self.cursor.skip_blanks()?;
        Ok(self.cursor.unread().is_empty())
    }

    /// The buffered input, for a parser of one's own. It is refilled once it has all been
    /// [consumed](Self::consume), so it is empty only at the end of input. It never ends inside a
    /// token, unless that token fills the buffer.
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
        self.cursor.fill()
    }

    /// Marks `count` bytes of what [`fill_buf`](Self::fill_buf) gave as read, or all of it if
    /// there are fewer.
    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.cursor.consume(count);
    }
}
