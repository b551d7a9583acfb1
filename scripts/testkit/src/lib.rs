//! What generators, checkers and benchmarks share. A dev-dependency only: it is never bundled, and
//! shares no code with the solutions that it helps to judge.

#[cfg(target_os = "linux")]
pub mod bench;
pub mod checker;
mod rng;
mod trickle;

pub use rng::Rng;
pub use trickle::Trickle;
