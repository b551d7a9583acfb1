//! What three or more of the other folders share, and its helpers. Nothing here knows about judges.

mod cache;
mod error;
mod json;
mod paths;
mod scratch;
pub mod spelling;
#[cfg(test)]
mod test_rng;
pub mod text;
pub mod threads;

pub use cache::{fingerprint, Cache};
pub(crate) use error::{bail, error, shortened_list, unknown, At, Error, Result};
pub use json::Json;
pub use paths::{
    current_folder, is_device_name, is_same_file, link_or_copy, printable_path, real_path,
    relative_path, replace_file, visible_names, with_slashes,
};
pub use scratch::Scratch;
#[cfg(test)]
pub use test_rng::TestRng;
