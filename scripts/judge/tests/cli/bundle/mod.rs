//! The files that `bundle` makes, and the programs that judges would build from them.

mod clipboard;
mod common_io_streams;
mod editions;
mod embedding;
mod function_tasks;
mod inlining;
mod lean_std;
mod machines;
mod mixed_streams;
mod own_problems;
mod refusals;
mod registry;
mod shaking;
mod sizes;
mod stack;
mod submit_folder;
