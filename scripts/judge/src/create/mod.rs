//! All that edits the user's workspace. Each edit goes through [`changes`], so that it can be undone.

pub mod changes;
pub mod import;
pub mod init;
pub mod members;
pub mod removal;
pub mod saving;
pub mod scaffold;
