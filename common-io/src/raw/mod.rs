//! All the pointers into the buffers. No field is visible outside this module, and each method checks
//! what it is given, so a wrong length or position from elsewhere in the crate reaches no pointer.
//!
//! Pointers are needed for speed: a position in a buffer must stay in a register from one read or write to
//! the next. The compiler keeps a struct in registers only while no call gets its address. So [`Cursor`]
//! and [`Appender`] are inlined into the solution, and each call that is out of line gets only their part
//! on the heap.

mod allocation;
mod appender;
mod cursor;
mod input_bytes;
mod slots;
mod streams;
mod token;

pub use appender::{Appender, Room};
pub use cursor::Cursor;
pub use input_bytes::InputBytes;
pub use slots::Slots;
pub use streams::StreamsLock;
pub use token::PaddedToken;
