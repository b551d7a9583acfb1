//! A thin layer over std for C and C++ files. It keeps std's public behaviour, and replaces the parts
//! that cost the most bytes with ones that serve a single thread.
//!
//! This crate is not part of the tool. The tool carries its source, and compiles it once for each
//! toolchain. A solution reaches it in three ways:
//!
//! | Way | What goes that way |
//! |---|---|
//! | rustc is told that this crate is `std`, and it re-exports all that it does not replace | [`io`], the printing macros, [`process::exit`], [`thread`] |
//! | a function in [`text`] takes the symbol of one of std's | formatting, and parsing floats |
//! | the tool renames a word in the solution's source | the slice sorts, [hash tables](lean_collections), [ordered maps](lean_collections::trees), and a thread's `spawn` |
//!
//! A solution that does not compile against this crate is built against plain std. So an item that is
//! missing here costs bytes, never correctness.

#![warn(unsafe_op_in_unsafe_fn, clippy::undocumented_unsafe_blocks)]

pub use ::std::*;

pub mod io;
pub mod lean_collections;
mod macros;
pub mod process;
mod sort;
mod system;
mod text;
pub mod thread;

/// What the macros and the tool's generated code call.
#[doc(hidden)]
pub mod __private {
    pub use crate::io::stderr::eprint;
    pub use crate::io::stdout::{catch_up, finish, print, println};
    pub use crate::process::{AnyMain, Main};
    pub use crate::system::{crash, thread_locals};
    pub use crate::text::*;
}

macro_rules! preludes {
    ($($edition:ident)*) => {
        /// std's preludes, with this crate's printing macros, sorts and constructors.
        pub mod prelude {$(
            pub mod $edition {
                pub use ::std::prelude::$edition::*;

                pub use crate::lean_collections::HashTable as _;
                pub use crate::sort::Sort as _;
                pub use crate::{eprint, eprintln, print, println};
            }
        )*}
    };
}

preludes!(v1 rust_2015 rust_2018 rust_2021 rust_2024);
