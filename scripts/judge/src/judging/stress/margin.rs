//! Shrinking ends at the edge between failing and passing. At the edge of a limit on time or memory, the
//! verdict is chance. So such a failure is shrunk under a lower limit, which is quicker too, and the
//! result counts only if it also breaks the real one.

use std::time::Duration;

use crate::judging::run::Resource;
use crate::process::{Limits, Usage, MEGABYTE};

const MIN_MILLISECONDS: u64 = 100;
const MIN_MEMORY: u64 = 16 * MEGABYTE;

/// Cuts the limit on `resource` to about a tenth, beyond the `base` that any input costs.
pub fn tightened(limits: Limits, resource: Resource, base: Usage) -> Limits {
    match resource {
        Resource::Time => {
            let [cpu, base] = [limits.cpu, base.cpu].map(|time| time.as_millis() as u64);
            let cpu = Duration::from_millis(cut(cpu, base, MIN_MILLISECONDS));
            Limits::new(cpu, limits.memory, limits.output)
        }
        Resource::Memory => Limits {
            memory: cut(limits.memory, base.memory, MIN_MEMORY),
            ..limits
        },
    }
}

pub fn halfway(base: Usage, limits: Limits) -> Usage {
    Usage {
        cpu: (base.cpu + limits.cpu) / 2,
        memory: base.memory.midpoint(limits.memory),
    }
}

/// `base` varies from run to run, so it counts twice, but the result stays halfway to `limit` at
/// most.
fn cut(limit: u64, base: u64, min: u64) -> u64 {
    (limit / 10 + 2 * base).max(min).min(limit.midpoint(base))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_limit_keeps_clear_of_the_base_and_of_the_real_one() {
        let cuts = [(2000, 0), (2000, 400), (2000, 1600), (500, 1), (60, 0)];
        let limits = cuts.map(|(limit, base)| cut(limit, base, 100));
        assert_eq!(limits, [200, 1000, 1800, 100, 30]);
    }
}
