//! The verdicts, each with what is known of its cause.

use std::time::Duration;

use super::Deadlock;
use crate::judging::compare::Difference;
use crate::process::{Ending, Limit, ProcessExit};
use crate::project::Judge;

pub enum Verdict {
    /// A checker or an interactor may have a message, such as a score.
    Accepted(Vec<u8>),
    /// The solution ended well, but the case has no answer to compare its output with.
    Unjudged,
    Differs(Box<Difference>),
    /// The checker or the interactor rejected the output, with this message.
    Rejected {
        message: Vec<u8>,
        is_presentation: bool,
    },
    /// The interactor rejected the output, which had ended while it was waiting for more.
    EndedEarly(Vec<u8>),
    /// The solution and the interactor wait for each other.
    Deadlocked(Deadlock),
    Exceeded(Limit),
    /// The solution went over this CPU time, which is the part of the limit that the judge allows.
    OverShareOfTime(&'static Judge, Duration),
    /// The solution ran out of time, having printed this many bytes: many times its answer.
    EndlessOutput(u64),
    Crashed(Ending),
    /// The solution crashes on the judge's stack of this many bytes, but not on a larger one.
    StackOverflow(usize),
}

/// A resource whose use is measured, and so differs a little from run to run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resource {
    Time,
    Memory,
}

impl Verdict {
    /// The verdict that the solution has earned by the way it `ended`, whatever its output is.
    pub fn of_exit(ended: &ProcessExit) -> Option<Verdict> {
        let crash =
            (ended.ending != Ending::SUCCESS).then(|| Verdict::Crashed(ended.ending.clone()));
        ended.exceeded.map(Verdict::Exceeded).or(crash)
    }

    pub fn code(&self) -> &'static str {
        match self {
            Verdict::Accepted(_) => "AC",
            Verdict::Unjudged => "--",
            Verdict::Differs(difference) if difference.is_presentation => "PE",
            Verdict::Rejected {
                is_presentation: true,
                ..
            } => "PE",
            Verdict::Differs(_) | Verdict::Rejected { .. } | Verdict::EndedEarly(_) => "WA",
            Verdict::Deadlocked(_)
            | Verdict::OverShareOfTime(..)
            | Verdict::Exceeded(Limit::CpuTime(_) | Limit::WallTime(_)) => "TLE",
            Verdict::Exceeded(Limit::Memory(_) | Limit::Stack(_) | Limit::AddressSpace(_)) => "MLE",
            Verdict::Exceeded(Limit::Output(_)) | Verdict::EndlessOutput(_) => "OLE",
            Verdict::Crashed(_) | Verdict::StackOverflow(_) => "RE",
        }
    }

    /// What the solution ran out of, if that is why it failed.
    pub fn exhausted(&self) -> Option<Resource> {
        match self {
            Verdict::Exceeded(Limit::CpuTime(_) | Limit::WallTime(_))
            | Verdict::OverShareOfTime(..)
            | Verdict::EndlessOutput(_) => Some(Resource::Time),
            Verdict::Exceeded(Limit::Memory(_) | Limit::Stack(_) | Limit::AddressSpace(_)) => {
                Some(Resource::Memory)
            }
            _ => None,
        }
    }

    /// A program that prints for ever, but a line at a time, runs out of time long before the output limit.
    pub(super) fn or_endless_output(self, printed: u64, answer_length: u64) -> Verdict {
        let is_flood = printed > 4 * answer_length + (64 << 10);
        if self.exhausted() == Some(Resource::Time) && is_flood {
            Verdict::EndlessOutput(printed)
        } else {
            self
        }
    }
}
