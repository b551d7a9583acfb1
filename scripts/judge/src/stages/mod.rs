//! The stages from a crate to verdicts. They take values, return values, and never print.
//!
//! ```text
//! crate --inline--> .rs --embed--> .c or .cpp        (as files to paste: `submission`)
//!   |                |                 |
//!   +----------------+-----------------+--build--> program --run, compare--> verdicts
//! ```
//!
//! Before them, [`scaffold`] makes a crate, and [`import`] makes one from a problem's page. After them,
//! [`stress`] makes cases, and shrinks one that fails.

pub mod build;
pub mod compare;
pub mod embed;
pub mod import;
pub mod inline;
pub mod refusal;
pub mod run;
mod rustc;
pub mod scaffold;
pub mod stress;
pub mod submission;
