//! What generators, checkers, interactors and benchmarks share. A dev-dependency only: it is never
//! bundled, and shares no code with the solutions that it helps to judge.

pub mod bench;
pub mod checker;
mod discrete;
pub mod generator;
pub mod interactor;
mod protocol;
mod rng;
mod tape;
mod text;
mod trickle;

pub use discrete::Discrete;
pub use protocol::{Case, Result, Verdict};
pub use rng::Rng;
pub use text::Text;
pub use trickle::Trickle;
