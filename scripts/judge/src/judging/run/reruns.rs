//! Holds a solution to a judge's limits on the stack and on address space. Going over either looks like
//! any crash, so a case that crashes is run again without the limit.

use std::num::NonZeroU64;

use super::{Outcome, Verdict};
use crate::base::Result;
use crate::process::system::SIGSEGV;
use crate::process::{Limit, Limits};
use crate::project::{Judge, SizeLimit};

/// Judges a case by `run`, under the problem's `own` limits and those of `judge`.
pub fn as_judge(
    judge: Option<&Judge>,
    own: Limits,
    mut run: impl FnMut(Limits) -> Result<Outcome>,
) -> Result<Outcome> {
    let mut limits = own;
    limits.counts_address_space = judge.is_some_and(|judge| judge.limits_address_space);
    let outcome = match judge.and_then(|judge| judge.stack_limit) {
        Some(stack) => on_stack(stack, limits, &mut run)?,
        None => run(limits)?,
    };
    if !(limits.counts_address_space && matches!(outcome.verdict, Ok(Verdict::Crashed(_)))) {
        return Ok(outcome);
    }
    let mut outcome = run(own)?;
    if !matches!(
        outcome.verdict,
        Ok(Verdict::Crashed(_) | Verdict::Exceeded(Limit::Memory(_) | Limit::Stack(_)))
    ) {
        outcome.verdict = Ok(Verdict::Exceeded(Limit::AddressSpace(limits.memory)));
    }
    Ok(outcome)
}

fn on_stack(
    limit: SizeLimit,
    limits: Limits,
    mut run: impl FnMut(Limits) -> Result<Outcome>,
) -> Result<Outcome> {
    let stack = NonZeroU64::new(limit.bytes as u64);
    let mut shallow = run(Limits { stack, ..limits })?;
    if !is_segfault(&shallow) {
        return Ok(shallow);
    }
    let mut deep = run(limits)?;
    if !is_segfault(&deep) {
        if limit.is_firm {
            shallow.verdict = Ok(Verdict::StackOverflow(limit.bytes));
            return Ok(shallow);
        }
        deep.unconfirmed_stack = Some(limit.bytes);
    }
    Ok(deep)
}

fn is_segfault(outcome: &Outcome) -> bool {
    matches!(outcome.verdict, Ok(Verdict::Crashed(crash)) if crash.signal == Some(SIGSEGV))
}
