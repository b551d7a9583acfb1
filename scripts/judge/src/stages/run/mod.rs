//! Runs a program on cases, and gives each a verdict.

mod checker;
pub mod compare;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use crate::base::error::{At, Result};
use crate::base::process::{self, Ended, Limit, Limits, Usage};
use crate::base::scratch::Scratch;
use crate::project::cases::Case;
use crate::project::judges::Comparison;
use checker::{Checker, Ruling};
use compare::Difference;

/// A checker that asks for more passes than this is taken to be stuck.
const MOST_PASSES: usize = 16;
/// How much of the end of stderr is kept, in bytes.
const STDERR_KEPT: u64 = 2000;

pub struct Runner<'a> {
    pub solution: Solution<'a>,
    pub limits: Limits,
    /// If there is one, it replaces the comparison.
    pub checker: Option<&'a Path>,
    pub comparison: Comparison,
    pub scratch: &'a Scratch,
}

#[derive(Clone, Copy)]
pub enum Solution<'a> {
    Program(&'a Path),
    ShellCommand(&'a str),
}

pub struct Outcome {
    pub verdict: Verdict,
    /// The pass that gave the verdict, from 1.
    pub pass: usize,
    /// The most that any pass used.
    pub usage: Usage,
    /// The end of what that pass wrote to stderr.
    pub stderr: String,
}

pub enum Verdict {
    Accepted,
    Differs(Difference),
    /// By the checker, with its message.
    Rejected(String),
    Exceeded(Limit),
    Crashed(ExitStatus),
}

impl Outcome {
    pub fn passed(&self) -> bool {
        matches!(self.verdict, Verdict::Accepted)
    }
}

impl Runner<'_> {
    /// Judges `jobs` cases at a time. `report` gets the outcomes in the cases' order, and says
    /// whether to go on.
    pub fn judge_all(
        &self,
        cases: &[Case],
        jobs: usize,
        mut report: impl FnMut(&Case, Outcome) -> Result<bool>,
    ) -> Result {
        let next = &AtomicUsize::new(0);
        thread::scope(|scope| {
            // Once this closure returns, the receiver is gone and the workers stop.
            let (sender, receiver) = mpsc::channel();
            for sender in vec![sender; jobs.min(cases.len())] {
                scope.spawn(move || loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    if index >= cases.len()
                        || sender.send((index, self.judge(&cases[index]))).is_err()
                    {
                        break;
                    }
                });
            }
            let (mut waiting, mut reported) = (BTreeMap::new(), 0);
            for (index, outcome) in receiver {
                waiting.insert(index, outcome);
                while let Some(outcome) = waiting.remove(&reported) {
                    if !report(&cases[reported], outcome?)? {
                        return Ok(());
                    }
                    reported += 1;
                }
            }
            Ok(())
        })
    }

    /// Each pass is a fresh process that gets nothing but its input.
    fn judge(&self, case: &Case) -> Result<Outcome> {
        let folder = Scratch::new(self.scratch.path())?;
        let streams = Streams {
            stdout: folder.join("stdout"),
            stderr: folder.join("stderr"),
        };
        let checker = self
            .checker
            .map(|program| Checker::new(program, &folder))
            .transpose()?;
        let answer = case.answer.as_deref().unwrap_or(Path::new("/dev/null"));
        let (mut input, mut usage) = (case.input.clone(), Usage::default());
        for pass in 1..=MOST_PASSES {
            let ended = streams.run(self.solution.command(), &input, self.limits)?;
            usage = Usage {
                cpu: usage.cpu.max(ended.usage.cpu),
                memory: usage.memory.max(ended.usage.memory),
            };
            let verdict = match (ended.exceeded, &checker) {
                (Some(limit), _) => Verdict::Exceeded(limit),
                _ if !ended.status.success() => Verdict::Crashed(ended.status),
                (None, None) => compare::files(answer, &streams.stdout, self.comparison)?
                    .map_or(Verdict::Accepted, Verdict::Differs),
                (None, Some(checker)) => match checker
                    .check(&input, answer, &streams.stdout)
                    .at(&case.input)?
                {
                    Ruling::Accept => Verdict::Accepted,
                    Ruling::Reject(message) => Verdict::Rejected(message),
                    Ruling::NextPass(next_input) => {
                        input = next_input;
                        continue;
                    }
                },
            };
            return Ok(Outcome {
                verdict,
                pass,
                usage,
                stderr: streams.end_of_stderr()?,
            });
        }
        Err(checker::fault(format_args!(
            "asks for more than {MOST_PASSES} passes"
        )))
        .at(&case.input)
    }
}

impl Solution<'_> {
    fn command(self) -> Command {
        match self {
            Solution::Program(path) => Command::new(path),
            Solution::ShellCommand(text) => {
                let mut shell = Command::new("sh");
                shell.args(["-c", text]);
                shell
            }
        }
    }
}

/// Where a program's output goes. Files, unlike pipes, cannot deadlock and cost no memory.
struct Streams {
    stdout: PathBuf,
    stderr: PathBuf,
}

impl Streams {
    fn run(&self, mut command: Command, stdin: &Path, limits: Limits) -> Result<Ended> {
        command.stdin(File::open(stdin).at(stdin)?);
        command.stdout(File::create(&self.stdout).at(&self.stdout)?);
        command.stderr(File::create(&self.stderr).at(&self.stderr)?);
        let mut ended = process::run(command, limits)?;
        // Under a shell, the signal for too much output reaches only the shell's child.
        if fs::metadata(&self.stdout).at(&self.stdout)?.len() > limits.output {
            ended.exceeded = Some(Limit::Output);
        }
        Ok(ended)
    }

    fn end_of_stderr(&self) -> Result<String> {
        let read = || {
            let (mut file, mut bytes) = (File::open(&self.stderr)?, Vec::new());
            file.seek(SeekFrom::Start(
                file.metadata()?.len().saturating_sub(STDERR_KEPT),
            ))?;
            file.read_to_end(&mut bytes)
                .map(|_| String::from_utf8_lossy(&bytes).into_owned())
        };
        read().at(&self.stderr)
    }
}
