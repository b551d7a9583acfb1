//! Explains each verdict in words.

use super::{difference, quotes};
use crate::judging::run::{Deadlock, UnconfirmedStack, Verdict};
use crate::process::{os, Crash, Ending, Limit};

const LARGER_STACK: &[&str] = &[
    "run the solution in a thread with a larger `stack_size`:",
    "thread::Builder::new().stack_size(64 << 20)",
    "    .spawn(solve).unwrap().join().unwrap()",
];

/// The warning for an `input` that passed only on more stack than a judge is known to give.
pub fn stack_warning(input: &str, stack: UnconfirmedStack) -> String {
    let (judge, megabytes) = (stack.judge.name, stack.bytes >> 20);
    format!(
        "{input} needs over {megabytes} MB of stack, which {judge} may not give. To be safe,\n  {}",
        LARGER_STACK.join("\n  ")
    )
}

/// One line on what went wrong, if anything did.
pub fn reason(verdict: &Verdict) -> Option<String> {
    let first_line = |text, or: &str| quotes::first_line(text).unwrap_or(or.to_owned());
    Some(match verdict {
        Verdict::Accepted(_) => return None,
        Verdict::Unjudged => "no answer to compare with".to_owned(),
        Verdict::Differs(found) => difference::reason(found),
        Verdict::Rejected { message, .. } => first_line(message, "rejected, with no reason given"),
        Verdict::EndedEarly(message) => first_line(message, "the output has ended"),
        Verdict::Deadlocked(_) => "the solution and the interactor wait for each other".to_owned(),
        Verdict::Exceeded(limit) => format!("over {limit}"),
        Verdict::OverShareOfTime(judge, time) => format!(
            "over {} ms of CPU time: {} gives TLE from {}% of the limit",
            time.as_millis(),
            judge.name,
            judge.time_percent
        ),
        Verdict::EndlessOutput(bytes) => {
            let size = super::megabytes(*bytes);
            format!("printed {size}, far more than the answer, until its time was up")
        }
        Verdict::StackOverflow(bytes) => {
            format!("overflowed the judge's stack of {} MB", bytes >> 20)
        }
        Verdict::Crashed(ending) => ending.to_string(),
    })
}

/// The lines that name a verdict's usual cause.
pub fn hint(verdict: &Verdict, is_interactive: bool) -> &'static [&'static str] {
    match verdict {
        Verdict::Differs(found) if difference::is_only_in_letter_case(found) => &[
            "if the judge ignores letter case, start the file with",
            "// judge: ignore-case = true",
        ],
        Verdict::Deadlocked(Deadlock::EmptyPipes) => {
            &["end each query with a line break, and flush it"]
        }
        Verdict::Deadlocked(Deadlock::NothingSent) => &[
            "the solution has sent nothing, and is still reading:",
            "an interactor's input does not end, so read it by the line.",
            "If a query was written, end its line, and flush it",
        ],
        Verdict::Deadlocked(Deadlock::FullPipes) => {
            &["the pipes are full: read the replies between the queries"]
        }
        Verdict::Exceeded(Limit::WallTime(_)) if is_interactive => &[
            "it was asleep or waiting;",
            "if for a reply, is its query flushed?",
        ],
        Verdict::Exceeded(Limit::WallTime(_)) => &["it was asleep or waiting, not computing"],
        Verdict::Exceeded(Limit::Memory(_)) => os::MEMORY_HINT,
        Verdict::Exceeded(Limit::Stack(_)) => &["is a recursion endless?"],
        Verdict::Exceeded(Limit::AddressSpace(_)) => {
            &["this judge counts memory that is reserved and never touched"]
        }
        Verdict::StackOverflow(_) => LARGER_STACK,
        Verdict::EndedEarly(_) => &[
            "the solution ended while the interactor was waiting for it:",
            "does it exit early, or leave its last line unfinished?",
        ],
        Verdict::Crashed(Ending::Crashed(Crash::IllegalInstruction, _)) => &[
            "in a C or C++ bundle this is a panic; to see its message,",
            "run without --judge, on a crate whose `main` is not empty",
        ],
        Verdict::Crashed(Ending::Crashed(Crash::BadAddress, _)) => &[
            "a bad pointer or index, or more stack than the memory limit",
            "or than a thread's `stack_size`",
        ],
        _ => &[],
    }
}
