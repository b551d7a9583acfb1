//! Holds a solution to its judges' limits on time, the stack and address space. Going over either of the
//! last two looks like any crash, so a case that crashes is run again without the limit.

use std::num::NonZeroU64;

use super::{Outcome, Solution, Verdict};
use crate::base::Result;
use crate::process::{Ending, Limit, Limits};
use crate::project::Judge;

/// A stack that a solution needs more than, and that a judge may or may not enforce.
#[derive(Clone, Copy)]
pub struct UnconfirmedStack {
    pub judge: &'static Judge,
    pub bytes: usize,
}

/// The problem's `own` limits, lowered to the strictest that any of `judges` is known to have.
pub fn strictest_limits(judges: &[&'static Judge], own: Limits, solution: Solution) -> Limits {
    let stacks = judges.iter().filter_map(|judge| judge.stack_limit);
    let firm_stacks = stacks
        .filter(|stack| stack.is_firm)
        .map(|stack| stack.bytes as u64);
    let percent = strictest_on_time(judges).map_or(100, |judge| judge.time_percent);
    Limits {
        cpu: own.cpu * percent / 100,
        stack: firm_stacks
            .filter(|&bytes| bytes < own.memory)
            .min()
            .and_then(NonZeroU64::new),
        // A shell command may be an interpreter, which reserves far more memory than it uses.
        counts_address_space: matches!(solution, Solution::Program(_))
            && judges.iter().any(|judge| judge.limits_address_space),
        ..own
    }
}

/// Judges a case by `run`, under the [`strictest_limits`] of `judges`.
pub fn as_judges(
    judges: &[&'static Judge],
    limits: Limits,
    mut run: impl FnMut(Limits) -> Result<Outcome>,
) -> Result<Outcome> {
    let mut outcome = match unconfirmed_stack(judges, limits) {
        Some(stack) => on_unconfirmed_stack(stack, limits, &mut run)?,
        None => run(limits)?,
    };
    let without_stack_limit = Limits {
        stack: None,
        ..limits
    };
    match (&outcome.verdict, limits.stack, strictest_on_time(judges)) {
        (&Ok(Verdict::Exceeded(Limit::CpuTime(time))), _, Some(judge)) => {
            outcome.verdict = Ok(Verdict::OverShareOfTime(judge, time));
        }
        (_, Some(stack), _)
            if may_have_overflowed(&outcome)
                && !may_have_overflowed(&run(without_stack_limit)?) =>
        {
            outcome.verdict = Ok(Verdict::StackOverflow(stack.get() as usize));
        }
        (Ok(Verdict::Crashed(_)), ..) if limits.counts_address_space => {
            outcome = run(Limits {
                counts_address_space: false,
                ..without_stack_limit
            })?;
            if !matches!(
                outcome.verdict,
                Ok(Verdict::Crashed(_) | Verdict::Exceeded(Limit::Memory(_) | Limit::Stack(_)))
            ) {
                outcome.verdict = Ok(Verdict::Exceeded(Limit::AddressSpace(limits.memory)));
            }
        }
        _ => {}
    }
    Ok(outcome)
}

/// The judge that allows the least of a time limit, unless all allow the whole.
fn strictest_on_time(judges: &[&'static Judge]) -> Option<&'static Judge> {
    let strict = judges
        .iter()
        .copied()
        .filter(|judge| judge.time_percent < 100);
    strict.min_by_key(|judge| judge.time_percent)
}

/// The lowest stack limit of `judges` that is below the one in `limits`.
fn unconfirmed_stack(judges: &[&'static Judge], limits: Limits) -> Option<UnconfirmedStack> {
    let stacks = judges.iter().filter_map(|&judge| {
        let bytes = judge.stack_limit?.bytes;
        Some(UnconfirmedStack { judge, bytes })
    });
    stacks
        .filter(|stack| (stack.bytes as u64) < limits.main_stack())
        .min_by_key(|stack| stack.bytes)
}

fn on_unconfirmed_stack(
    unconfirmed: UnconfirmedStack,
    limits: Limits,
    mut run: impl FnMut(Limits) -> Result<Outcome>,
) -> Result<Outcome> {
    let stack = NonZeroU64::new(unconfirmed.bytes as u64);
    let shallow = run(Limits { stack, ..limits })?;
    if !may_have_overflowed(&shallow) {
        return Ok(shallow);
    }
    let mut deep = run(limits)?;
    deep.unconfirmed_stack = (!deep.failed()).then_some(unconfirmed);
    Ok(deep)
}

fn may_have_overflowed(outcome: &Outcome) -> bool {
    match &outcome.verdict {
        // Wine shows a stack overflow only as status 1, with nothing on stderr.
        Ok(Verdict::Crashed(Ending::Exited(1))) => outcome.stderr.is_empty(),
        Ok(Verdict::Crashed(ending)) => ending.may_be_stack_overflow(),
        _ => false,
    }
}
