//! Turns a problem's crate into the files that the user pastes.
//!
//! [`inline`] joins the crate and its libraries into a `.rs` file, and [`embed`] compiles that into
//! text for a C or C++ file. [`submission`] drives both. [`compile`] then builds a file as its judge
//! would, and [`refusal`] finds what that judge would turn away.

pub mod compile;
pub mod embed;
pub mod inline;
mod listing;
pub mod refusal;
mod rustc;
pub mod submission;
