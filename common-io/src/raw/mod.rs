//! All the pointers into the buffers. Each type here keeps its fields private and checks what it is
//! given, so no mistake elsewhere in the crate can make it unsound.
//!
//! What needs pointers is speed: a place in a buffer
//! must stay in a register from one read or write to the next. The compiler keeps a struct in registers
//! only while no call gets its address. So [`Cursor`] and [`Appender`] are inlined into the solution,
//! and each call that is out of line gets only their part on the heap.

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
