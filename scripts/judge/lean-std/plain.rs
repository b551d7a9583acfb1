//! The root of a second crate, for a solution that needs plain std and also has a joined thread. It is
//! std with only that module replaced.

pub use ::std::*;

pub use lean_std::thread;
