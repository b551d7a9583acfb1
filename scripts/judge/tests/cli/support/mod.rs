//! What the tests share: workspaces, assertions on commands, and stand-ins for the world outside.

mod differential;
pub mod extension;
mod fixture;
mod prebuilt;
mod puppet;
mod ran;
mod shell;
#[cfg(target_os = "linux")]
mod terminal;

use std::path::Path;
use std::thread;
use std::time::Duration;

pub use differential::Builds;
pub use fixture::{Fixture, SUM, SUM_ON_STD};
pub use puppet::puppet;
pub use ran::{run, Ran};
#[cfg(target_os = "linux")]
pub use terminal::{on_a_terminal, typing};

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap()
}

/// Whether this machine can run a C file. If not, the tool runs that file's Rust source.
pub const RUNS_C: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));

/// How a report names the end of a program that has used a bad pointer.
pub const BAD_ADDRESS: &str = if cfg!(windows) {
    "exception 0xc0000005"
} else {
    "signal: 11"
};

/// The file name of a program.
pub fn program(name: &str) -> String {
    name.to_owned() + std::env::consts::EXE_SUFFIX
}

/// Polls for what must soon be true.
pub fn eventually(what: &str, is_true: impl Fn() -> bool) {
    for _ in 0..3000 {
        if is_true() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("never true: {what}");
}
