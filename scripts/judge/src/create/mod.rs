//! All that edits the user's workspace. Each edit goes through [`changes`], so that it can be undone.

pub mod changes;
pub mod import;
mod manifest;
pub mod members;
pub mod removal;
pub mod saving;
pub mod scaffold;
