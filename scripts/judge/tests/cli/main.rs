//! Runs the `judge` binary as a user does: on this repository, and on tiny workspaces.
//!
//! A test is for every system, unless it is about signals, terminals, links or running a C file. Only such
//! tests use `sh`; the others have [a puppet](support::puppet) play each program.

// What only those tests need is unused on other systems.
#![cfg_attr(
    not(all(target_os = "linux", target_arch = "x86_64")),
    allow(dead_code, unused_imports)
)]

mod bundle;
mod create;
mod judging;
mod own_files;
mod support;
#[cfg(windows)]
mod windows;
