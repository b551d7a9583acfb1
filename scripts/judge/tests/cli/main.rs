//! Runs the `judge` binary as a user does: on this repository, and on tiny workspaces.

mod bundle;
mod create;
mod judging;
mod own_files;
mod support;
