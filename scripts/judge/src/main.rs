//! `cargo judge`: turns a Rust solution into the file that an online judge accepts, and tests it.
//!
//! Imports point down only, and never sideways within a row. `docs/architecture.md` is the tour.
//!
//! ```text
//!           commands
//! bundle    judging    create
//!           project
//!           process
//!           base
//! ```

mod base;
mod bundle;
mod commands;
mod create;
mod judging;
mod process;
mod project;

use std::process::ExitCode;

fn main() -> ExitCode {
    process::os::prepare();
    ExitCode::from(commands::run(std::env::args_os().skip(1)) as u8)
}
