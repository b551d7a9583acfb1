//! Reading. The buffer finds tokens and lines, and the parsers see only whole tokens.

mod buffer;
mod errors;
mod float;
mod integer;
mod pattern;
mod readable;
mod reader;
mod scalars;
mod scan;

pub use buffer::InputBuffer;
pub use readable::Readable;
pub use reader::Reader;
