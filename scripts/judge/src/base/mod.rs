//! What three or more of the other folders share. Nothing here knows about judges.

mod cache;
mod error;
mod json;
mod scratch;
#[cfg(test)]
mod seeded;
pub mod spelling;
pub mod text;

pub use cache::{fingerprint, Cache};
pub(crate) use error::{bail, error, unknown, At, Error, Result};
pub use json::Json;
pub use scratch::Scratch;
#[cfg(test)]
pub use seeded::Seeded;
