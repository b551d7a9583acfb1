//! The bottom layer: small readers and system calls. Nothing here knows about judges.

pub mod arguments;
pub mod cache;
pub mod changes;
pub mod elf;
pub mod error;
pub mod http;
pub mod json;
pub mod listing;
pub mod mangling;
pub mod process;
pub mod scratch;
#[cfg(test)]
pub mod seeded;
pub mod spelling;
pub mod text;
pub mod tokens;
pub mod tool;
pub mod window;
