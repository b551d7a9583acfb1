//! The files that `bundle` makes, and the programs that judges would build from them.

#[cfg(target_os = "linux")]
mod clipboard;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod common_io_streams;
mod editions;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod embedding;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod function_tasks;
mod inlining;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod lean_std;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod machines;
mod mixed_streams;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod own_problems;
mod refusals;
mod registry;
mod shaking;
mod sizes;
mod stack;
mod submit_folder;
