//! What the user has: a Cargo workspace, its problems, their cases, and the judges they are for.

pub mod cargo;
pub mod cases;
mod dep_info;
mod edition;
mod judges;
pub mod manifest;
mod problem;
pub mod settings;
mod work_folder;
mod workspace;

pub use cases::Case;
pub use dep_info::DepInfo;
pub use {edition::*, judges::*, problem::*, work_folder::*, workspace::*};
