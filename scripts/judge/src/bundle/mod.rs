//! Turns a problem's crate into the files that the user pastes.
//!
//! [`inline`] joins the crate and its libraries, and [`shake`] drops what the solution does not use.
//! That [`source`] is the `.rs` file, and [`embed`] compiles it into text for a C or C++ file.
//! [`submission`] makes either, and tries builds in the order of [`fitting`]. [`compile`] then builds a
//! file as its judge would, and [`refusal`] finds what that judge would turn away. [`audit`] looks for
//! what the cases may miss, and [`costs`] for what makes a file long.

pub mod audit;
pub mod compile;
pub mod costs;
pub mod embed;
pub mod fitting;
pub mod inline;
mod listing;
mod probe;
pub mod refusal;
mod rustc;
mod shake;
mod site_crates;
pub mod source;
pub mod submission;
