//! The stages from a crate to verdicts. They take values, return values, and never print.
//!
//! ```text
//! crate --inline--> .rs --embed--> .c or .cpp        (together: `submission`)
//!   |                |                 |
//!   +----------------+-----------------+--build--> program --run--> verdicts
//! ```

pub mod build;
pub mod embed;
pub mod inline;
pub mod refusal;
pub mod run;
pub mod submission;
