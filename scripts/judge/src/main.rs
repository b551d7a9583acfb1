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

#[cfg(not(all(unix, target_pointer_width = "64")))]
compile_error!("`cargo judge` needs a 64-bit Unix. On Windows, use WSL.");

mod base;
mod bundle;
mod commands;
mod create;
mod judging;
mod process;
mod project;

use std::process::ExitCode;

use process::{service, signals};

fn main() -> ExitCode {
    let arguments = || std::env::args_os().skip(1);
    if arguments().eq([service::ARGUMENT]) {
        return service::serve().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    signals::survive_file_size_limit();
    ExitCode::from(commands::run(arguments()) as u8)
}
