//! Reading. A window onto the stream finds tokens and lines, and the parsers see only whole tokens.

mod cursor;
mod errors;
mod float;
mod integer;
mod pattern;
mod readable;
mod reader;
mod scalars;
mod scan;
mod token;
mod window;

pub use readable::Readable;
pub use reader::Reader;
pub use window::{Window, CAPACITY};
