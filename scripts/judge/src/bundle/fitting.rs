//! The order in which the builds of a solution are tried, until one fits a judge's limit.

use super::embed::{Algorithms, Encoding, OptLevel};

/// Which version of a file to keep, among those that fit every judge that gets it. If none fits, the
/// smallest is taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Fastest,
    Smallest,
}

/// A limit of this size leaves room for std's sorts and B-trees, each of which takes 5 to 10 KB.
const ROOMY_LIMIT: usize = 16 << 10;

/// Builds that are compiled side by side. Each encoding is then tried on all of them, in this order.
pub struct Round {
    pub algorithms: Algorithms,
    pub levels: &'static [OptLevel],
    pub encodings: &'static [Encoding],
}

impl Goal {
    /// The rounds to try, until one gives a file that fits.
    ///
    /// Opt-level `s` is a little slower, compression only slows the judge's compiler, and `z` can be several times
    /// slower. Under a tight limit, opt-level 3 misses so often that `s` does not wait for it.
    pub fn rounds(self, size_limit: usize) -> Vec<Round> {
        use {Encoding::*, OptLevel::*};
        let round = |algorithms, levels, encodings| Round {
            algorithms,
            levels,
            encodings,
        };
        let either: &[Encoding] = &[Plain, Compressed];
        if self == Goal::Smallest {
            return vec![round(Algorithms::Lean, &[Smallest, Small, Fastest], either)];
        }
        let mut rounds = Vec::new();
        if size_limit >= ROOMY_LIMIT {
            rounds.push(round(Algorithms::Std, &[Fastest], &[Plain]));
            rounds.push(round(Algorithms::Std, &[Fastest, Small], either));
        }
        rounds.push(round(Algorithms::Lean, &[Fastest, Small], either));
        rounds.push(round(Algorithms::Lean, &[Smallest], either));
        rounds
    }
}
