//! Writing.

mod digits;
mod fixed;
mod layout;
mod show;
mod table;
mod writable;
mod writer;

pub use fixed::Fixed;
pub use layout::{AlignLeft, AlignRight, Join, ZeroPad};
pub use show::Show;
pub use writable::Writable;
pub use writer::Writer;
