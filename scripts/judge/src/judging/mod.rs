//! Turns a program and its test cases into verdicts.
//!
//! Cargo [`build`]s the program, [`run`] judges each case, and [`compare`] checks an output against
//! its answer. [`stress`] judges generated cases, and shrinks the first that fails.

pub mod build;
pub mod compare;
pub mod naive;
pub mod overflow;
pub mod run;
pub mod stress;
pub mod window;
