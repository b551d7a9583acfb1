//! What the tests share: workspaces, assertions on commands, and stand-ins for the world outside.

mod differential;
pub mod extension;
mod fixture;
mod prebuilt;
mod ran;
mod terminal;

use std::path::Path;

pub use differential::Builds;
pub use fixture::{Fixture, SUM, SUM_ON_STD};
pub use ran::{run, Ran};
pub use terminal::{on_a_terminal, typing};

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap()
}
