//! The commands that list and change what a workspace has.

mod add;
mod init;
#[cfg(target_os = "linux")]
mod interruptions;
mod list;
mod listen;
mod new;
mod remove;
mod templates;
mod whole_loop;
