//! Takes one input from the generator, past the naive solution, to a verdict.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::choices::{self, Choice};
use super::shrink::GeneratedInput;
use crate::base::{error, At, Result};
use crate::judging::run::{Fault, Outcome, Resource, Worker};
use crate::judging::window;
use crate::process::{run_error, Ending, Invocation};
use crate::project::Case;

/// The programs that make cases.
pub struct CaseSources {
    pub generator: Invocation,
    /// Without a naive solution, a case has no answer.
    pub naive: Option<Invocation>,
}

/// A generated case, and how the solution did on it. It has no verdict if a helper went wrong.
pub struct JudgedInput {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    pub outcome: Outcome,
}

/// What a helper printed, or how it went wrong.
type Printed = std::result::Result<Vec<u8>, Fault>;

pub struct StressWorker<'a, 'b> {
    pub sources: &'a CaseSources,
    pub worker: &'a mut Worker<'b>,
}

impl StressWorker<'_, '_> {
    pub fn generate(&mut self, seed: u64) -> Result<Printed> {
        self.run_generator(seed, None)
    }

    pub fn judge(&mut self, input: Vec<u8>) -> Result<JudgedInput> {
        let mut case = Case {
            name: String::new(),
            input: self.rewrite("input", &input)?,
            answer: None,
        };
        let mut answer = None;
        if let Some(naive) = &self.sources.naive {
            let text = match self.run("naive solution", naive, &case.input)? {
                Ok(text) => text,
                Err(fault) => {
                    return Ok(JudgedInput {
                        input,
                        answer: None,
                        outcome: Outcome::of_fault(fault),
                    })
                }
            };
            case.answer = Some(self.rewrite("answer", &text)?);
            answer = Some(text);
        }
        let outcome = self.worker.judge(&case)?;
        Ok(JudgedInput {
            input,
            answer,
            outcome,
        })
    }

    /// Has the generator replay `choices`. Returns `None` if it fails, or keeps no record.
    pub fn replay(&mut self, seed: u64, choices: &[Choice]) -> Result<Option<GeneratedInput>> {
        let printed = self.run_generator(seed, Some(choices))?;
        let path = self.record_file();
        if !path.exists() {
            return Ok(None);
        }
        let record = fs::read_to_string(&path).at(&path)?;
        fs::remove_file(&path).at(&path)?;
        let Ok(input) = printed else {
            return Ok(None);
        };
        let choices = choices::parse(&record);
        let choices =
            choices.map_err(|cause| error!("the generator's record of choices: {cause}"))?;
        Ok(Some(GeneratedInput { input, choices }))
    }

    fn run_generator(&mut self, seed: u64, replayed: Option<&[Choice]>) -> Result<Printed> {
        let record = replayed.map(|_| self.record_file());
        let generator = self
            .sources
            .generator
            .with_arguments([seed.to_string()])
            .with_arguments(record);
        let choices = replayed.map(choices::format).unwrap_or_default();
        self.run(
            "generator",
            &generator,
            &self.rewrite("replay", choices.as_bytes())?,
        )
    }

    fn run(&mut self, role: &str, helper: &Invocation, stdin: &Path) -> Result<Printed> {
        let (stdout, ended) = self.worker.run_helper(helper, stdin)?;
        let message = match ended.exceeded {
            Some(limit) => format!("the {role} went over {limit}"),
            None if ended.ending != Ending::SUCCESS => {
                format!("the {role} ended with {}", ended.ending)
            }
            None => return Ok(Ok(window::start_of(stdout, usize::MAX).map_err(run_error)?)),
        };
        Ok(Err(Fault {
            message,
            stderr: ended.stderr,
            cause: None,
        }))
    }

    /// Overwrites the last run's file in place, which is faster than creating or truncating a file.
    fn rewrite(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.worker.scratch().join(name);
        let mut options = File::options();
        let file = options.create(true).write(true).truncate(false).open(&path);
        let mut file = file.at(&path)?;
        file.write_all(bytes).at(&path)?;
        file.set_len(bytes.len() as u64).at(&path)?;
        Ok(path)
    }

    fn record_file(&self) -> PathBuf {
        self.worker.scratch().join("record")
    }
}

impl JudgedInput {
    pub(super) fn exhausted(&self) -> Option<Resource> {
        self.outcome.verdict.as_ref().ok()?.exhausted()
    }
}
