//! What the user has: a Cargo workspace, its problems, their cases, and the judges they are for.

pub mod cargo;
pub mod cases;
mod edition;
mod judges;
mod origin;
mod problem;
mod work_folder;
mod workspace;

pub use cases::Case;
pub use {edition::*, judges::*, origin::*, problem::*, work_folder::*, workspace::*};
