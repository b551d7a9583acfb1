//! What the user has: a Cargo workspace, its problems, their cases, and the judges they are for.

pub mod cargo;
pub mod cases;
mod edition;
mod helpers;
pub mod inputs;
mod judges;
mod problem;
mod record;
pub mod table;
mod work_folder;
mod workspace;

pub use cases::Case;
pub use {edition::*, helpers::*, judges::*, problem::*, record::*, work_folder::*, workspace::*};
