//! What the user has: a Cargo workspace, its problems, their cases, and the judges they are for.

pub mod cases;
pub mod edition;
pub mod features;
pub mod judges;
pub mod origin;
pub mod problem;
pub mod saving;
pub mod workspace;
