//! A `BufWriter` that passes bytes on at the same moments as std's, in a quarter of the code.

use std::fmt::{self, Arguments, Debug, Display, Formatter};
use std::io::{Error, IoSlice, Result, Write};
use std::mem::{self, ManuallyDrop};
use std::ptr;

use super::write_formatted;

const DEFAULT_CAPACITY: usize = 8 << 10;

pub struct BufWriter<W: ?Sized + Write> {
    buffer: Vec<u8>,
    inner: W,
}

/// Why [`BufWriter::into_inner`] failed. std has no public way to make its own type of this name.
pub struct IntoInnerError<W>(W, Error);

impl<W: Write> BufWriter<W> {
    #[inline]
    pub fn new(inner: W) -> Self {
        Self::with_capacity(DEFAULT_CAPACITY, inner)
    }

    #[inline]
    pub fn with_capacity(capacity: usize, inner: W) -> Self {
        let buffer = Vec::with_capacity(capacity);
        BufWriter { buffer, inner }
    }

    pub fn into_inner(mut self) -> std::result::Result<W, IntoInnerError<Self>> {
        if let Err(error) = self.write_buffer() {
            return Err(IntoInnerError(self, error));
        }
        let mut parts = ManuallyDrop::new(self);
        parts.buffer = Vec::new();
        // SAFETY: `parts` is never dropped, and is not used again.
        Ok(unsafe { ptr::read(&parts.inner) })
    }
}

impl<W: ?Sized + Write> BufWriter<W> {
    pub fn get_ref(&self) -> &W {
        &self.inner
    }

    pub fn get_mut(&mut self) -> &mut W {
        &mut self.inner
    }

    pub fn buffer(&self) -> &[u8] {
        &self.buffer
    }

    pub fn capacity(&self) -> usize {
        self.buffer.capacity()
    }

    #[inline]
    fn write_buffer(&mut self) -> Result<()> {
        if !self.buffer.is_empty() {
            self.inner.write_all(&self.buffer)?;
            self.buffer.clear();
        }
        Ok(())
    }

    /// Buffers `bytes` and returns true, unless they are too many to be worth a copy.
    #[inline]
    fn try_buffer(&mut self, bytes: &[u8]) -> Result<bool> {
        if bytes.len() > self.capacity() - self.buffer.len() {
            self.write_buffer()?;
        }
        let is_kept = bytes.len() < self.capacity();
        if is_kept {
            // SAFETY: either there was room for them, or the buffer is now empty and larger than they are.
            unsafe {
                let end = self.buffer.as_mut_ptr().add(self.buffer.len());
                end.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
                self.buffer.set_len(self.buffer.len() + bytes.len());
            }
        }
        Ok(is_kept)
    }
}

impl<W: ?Sized + Write> Write for BufWriter<W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        if self.try_buffer(bytes)? {
            Ok(bytes.len())
        } else {
            self.inner.write(bytes)
        }
    }

    fn write_vectored(&mut self, slices: &[IoSlice<'_>]) -> Result<usize> {
        let bytes: Vec<u8> = slices.iter().flat_map(|slice| slice.to_vec()).collect();
        self.write(&bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        if self.try_buffer(bytes)? {
            Ok(())
        } else {
            self.inner.write_all(bytes)
        }
    }

    #[inline]
    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result<()> {
        let mut failure = None;
        // Formatting stops at the first error, so none is ever replaced. Dropping one would cost code.
        let note = |failure: &mut Option<Error>, error| mem::forget(failure.replace(error));
        let write = |bytes: &[u8]| {
            (self
                .write_all(bytes)
                .map_err(|error| note(&mut failure, error)))
            .is_ok()
        };
        write_formatted(write, arguments);
        failure.map_or(Ok(()), Err)
    }

    #[inline]
    fn flush(&mut self) -> Result<()> {
        self.write_buffer()?;
        self.inner.flush()
    }
}

impl<W: ?Sized + Write> Drop for BufWriter<W> {
    #[inline]
    fn drop(&mut self) {
        // As in std, a failure is ignored.
        mem::forget(self.write_buffer());
    }
}

impl<W> Debug for IntoInnerError<W> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.1, formatter)
    }
}

impl<W> Display for IntoInnerError<W> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.1, formatter)
    }
}

impl<W> std::error::Error for IntoInnerError<W> {}

impl<W> From<IntoInnerError<W>> for Error {
    fn from(failure: IntoInnerError<W>) -> Error {
        failure.1
    }
}
