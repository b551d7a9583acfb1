//! Values to text, and floats from it.
//!
//! The tool gives these functions the symbols of std's own, so every caller gets them, generic code
//! included. They write a value in the same pieces as std does, because a `BufWriter` flushes between
//! pieces, and that shows where its output is mixed with another's.

mod decimal;
pub mod float;
pub mod integer;
pub mod io_error;
pub mod padding;
pub mod parse;
