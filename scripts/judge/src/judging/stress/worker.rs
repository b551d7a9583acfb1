//! Takes one input from the generator, past the naive solution, to a verdict.

use std::fs::{self, File};
use std::path::PathBuf;

use super::choices::{self, Choice};
use super::shrink::GeneratedInput;
use crate::base::{error, At, Result};
use crate::judging::run::{Fault, Outcome, Resource, Worker};
use crate::judging::window;
use crate::process::{run_error, CommandLine};
use crate::project::Case;

/// The programs that make cases.
pub struct CaseSources {
    pub generator: PathBuf,
    /// Without it, a checker or an interactor judges alone.
    pub naive: Option<PathBuf>,
}

/// A case, and how the solution did on it. If it has no verdict, one of the other programs went wrong.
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
            input: self.worker.scratch().write("input", &input)?,
            answer: None,
        };
        let mut answer = None;
        if let Some(naive) = &self.sources.naive {
            let stdin = File::open(&case.input).at(&case.input)?;
            let text = match self.run("naive solution", vec![naive.into()], stdin)? {
                Ok(text) => answer.insert(text),
                Err(fault) => {
                    let outcome = Outcome::of_fault(fault);
                    return Ok(JudgedInput {
                        input,
                        answer,
                        outcome,
                    });
                }
            };
            case.answer = Some(self.worker.scratch().write("answer", text)?);
        }
        let outcome = self.worker.judge(&case)?;
        Ok(JudgedInput {
            input,
            answer,
            outcome,
        })
    }

    /// Has the generator replay `choices`. `None` if it fails, or keeps no record.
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
        let mut command_line = vec![
            self.sources.generator.clone().into(),
            seed.to_string().into(),
        ];
        let mut stdin = PathBuf::from("/dev/null");
        if let Some(choices) = replayed {
            command_line.push(self.record_file().into());
            stdin = self
                .worker
                .scratch()
                .write("replay", choices::format(choices))?;
        }
        self.run("generator", command_line, File::open(&stdin).at(&stdin)?)
    }

    fn run(&mut self, role: &str, command_line: CommandLine, stdin: File) -> Result<Printed> {
        let (stdout, ended) = self.worker.run_helper(&command_line, stdin)?;
        let what = match ended.exceeded {
            Some(limit) => format!("the {role} went over {limit}"),
            None if !ended.status.success() => format!("the {role} ended with {}", ended.status),
            None => {
                return window::start_of(stdout, usize::MAX)
                    .map(Ok)
                    .map_err(run_error)
            }
        };
        Ok(Err(Fault {
            what,
            stderr: ended.stderr,
            cause: None,
        }))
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
