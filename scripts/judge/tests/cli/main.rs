//! Runs the `judge` binary as a user does: on this repository, and on tiny workspaces.

mod bundling;
mod cases;
mod coins;
mod creating;
mod differential;
mod embedding;
mod finds;
mod functions;
mod inlining;
mod judging;
mod lean_std;
mod leftovers;
mod listener;
mod listening;
mod machines;
mod refusals;
mod reporting;
mod set_up;
mod sizes;
mod stack;
mod streams;
mod stressing;
mod submissions;
mod support;
mod validators;
mod whole_loop;
