//! Runs a program on cases, and gives each a verdict.

pub mod case_files;
mod conversation;
mod judge_limits;
mod relay;
mod solution;
mod transcript;
mod validator;
mod verdict;
mod worker;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use crate::base::{threads, Result, Scratch};
use crate::process::{Backtraces, Limits, Usage, STDERR_KEPT};
use crate::project::{Case, Comparison, Judge, Problem, StreamFiles};
pub use conversation::Deadlock;
pub use judge_limits::{strictest_limits, UnconfirmedStack};
pub use solution::Solution;
pub use transcript::{Speaker, Transcript};
pub use validator::{helper_limits, Fault, Validator};
pub use verdict::{Resource, Verdict};
pub use worker::Worker;

#[derive(Clone)]
pub struct Runner<'a> {
    pub solution: Solution<'a>,
    pub limits: Limits,
    /// The judges whose limits apply too.
    pub judges: &'a [&'static Judge],
    /// A checker or an interactor replaces the comparison.
    pub validator: Option<&'a Validator>,
    /// An output must pass each of these.
    pub comparisons: Vec<Comparison>,
    pub ignores_case: bool,
    pub files: StreamFiles<'a>,
    pub kept: Kept,
    pub backtraces: Backtraces,
    pub scratch: &'a Scratch,
}

/// How much of what a solution says is kept for the report.
#[derive(Clone, Copy)]
pub struct Kept {
    /// The first bytes of the output.
    pub output: usize,
    /// The last bytes of stderr.
    pub stderr: usize,
    /// The last lines of a conversation.
    pub lines: usize,
}

impl Kept {
    pub const EXCERPTS: Kept = Kept {
        output: 16 << 10,
        stderr: STDERR_KEPT,
        lines: 10,
    };
    /// More than anyone reads, but little enough that an endless loop cannot flood a terminal.
    pub const WHOLE: Kept = Kept {
        output: 256 << 10,
        stderr: 256 << 10,
        lines: 2000,
    };
}

pub struct Outcome {
    /// A checker or interactor that goes wrong gives no verdict on the solution.
    pub verdict: std::result::Result<Verdict, Fault>,
    /// The pass that gave the verdict, from 1.
    pub pass: usize,
    /// The most that the solution used in any pass.
    pub usage: Usage,
    /// The end of what the solution wrote to stderr in the last pass.
    pub stderr: Vec<u8>,
    /// The start of the solution's output. A conversation has a transcript instead.
    pub output: Option<Vec<u8>>,
    /// Only an interactive problem has a transcript.
    pub transcript: Option<Transcript>,
    pub unconfirmed_stack: Option<UnconfirmedStack>,
}

impl Outcome {
    /// The outcome of a case on which the solution never ran.
    pub fn of_fault(fault: Fault) -> Outcome {
        Outcome {
            verdict: Err(fault),
            pass: 1,
            usage: Usage::default(),
            stderr: Vec::new(),
            output: None,
            transcript: None,
            unconfirmed_stack: None,
        }
    }

    pub fn passed(&self) -> bool {
        matches!(self.verdict, Ok(Verdict::Accepted(_)))
    }

    pub fn is_wrong_answer(&self) -> bool {
        self.verdict
            .as_ref()
            .is_ok_and(|verdict| verdict.code() == "WA")
    }

    /// A case with no answer has neither passed nor failed, unless the solution crashed or the like.
    pub fn failed(&self) -> bool {
        !matches!(self.verdict, Ok(Verdict::Accepted(_) | Verdict::Unjudged))
    }
}

impl<'a> Runner<'a> {
    /// A runner with the limits and comparisons of the `chosen` judge, or else of all the problem's.
    pub fn new(
        problem: &'a Problem,
        chosen: Option<&Judge>,
        solution: Solution<'a>,
        validator: Option<&'a Validator>,
        scratch: &'a Scratch,
    ) -> Runner<'a> {
        let judges = problem.judges_or(chosen);
        Runner {
            solution,
            limits: problem.limits,
            judges,
            validator,
            comparisons: problem.comparisons(judges),
            ignores_case: problem.ignores_case,
            // A shell command starts in the user's own folder, where no file may be put.
            files: if matches!(solution, Solution::Program(_)) {
                problem.stream_files()
            } else {
                StreamFiles::default()
            },
            kept: Kept::EXCERPTS,
            backtraces: Backtraces::Never,
            scratch,
        }
    }

    /// Judges `jobs` cases at a time. `report` gets the outcomes in the cases' order, and says
    /// whether to go on. If not, or after an error, the cases that are running are killed.
    pub fn judge_all(
        &self,
        cases: &[Case],
        jobs: usize,
        mut report: impl FnMut(&Case, Outcome) -> Result<bool>,
    ) -> Result {
        self.distribute(
            cases.len(),
            jobs,
            |worker, index| worker.judge(&cases[index]),
            |index, outcome| report(&cases[index], outcome),
        )
    }

    /// Like [`judge_all`](Self::judge_all), but does any `work`, once for each index below `count`.
    pub fn distribute<T: Send>(
        &self,
        count: usize,
        jobs: usize,
        work: impl Fn(&mut Worker, usize) -> Result<T> + Sync,
        mut report: impl FnMut(usize, T) -> Result<bool>,
    ) -> Result {
        let work = &work;
        let (next, is_cancelled) = (&AtomicUsize::new(0), &AtomicBool::new(false));
        let workers = (0..jobs.min(count)).map(|_| Worker::new(self, is_cancelled));
        let workers = workers.collect::<Result<Vec<_>>>()?;
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for (mut worker, sender) in workers.into_iter().zip(vec![sender; jobs]) {
                let started = threads::spawn(scope, move || loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    if index >= count {
                        break;
                    }
                    let outcome = work(&mut worker, index);
                    let is_last = outcome.is_err();
                    if sender.send((index, outcome)).is_err() || is_last {
                        break;
                    }
                });
                started.inspect_err(|_| is_cancelled.store(true, Ordering::Relaxed))?;
            }
            let goes_on = |(index, outcome): (_, Result<_>)| report(index, outcome?);
            let mut answers = in_order(receiver).enumerate().map(goes_on);
            let stop = answers.find(|answer| *answer != Ok(true));
            is_cancelled.store(true, Ordering::Relaxed);
            stop.transpose().map(drop)
        })
    }
}

/// Yields the items in the order of their numbers, each as soon as all before it have come.
fn in_order<T>(numbered: mpsc::Receiver<(usize, T)>) -> impl Iterator<Item = T> {
    let mut early = BTreeMap::new();
    (0..).map_while(move |wanted| {
        while !early.contains_key(&wanted) {
            early.extend([numbered.recv().ok()?]);
        }
        early.remove(&wanted)
    })
}
