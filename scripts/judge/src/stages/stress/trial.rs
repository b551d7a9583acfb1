//! Takes one input from the generator, past the naive solution, to a verdict.

use std::fs::{self, File};
use std::path::PathBuf;

use super::choices::{self, Choice};
use super::shrink::Draft;
use crate::base::error::{error, At, Result};
use crate::base::process::{trouble, CommandLine};
use crate::base::window;
use crate::project::cases::Case;
use crate::stages::run::{Fault, Outcome, Worker};

/// The programs that make cases.
pub struct Sources {
    pub generator: PathBuf,
    /// Without it, a checker or an interactor judges alone.
    pub naive: Option<PathBuf>,
}

/// A case on which the solution did not pass. If it has no verdict, one of the other programs went wrong.
pub struct Failure {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    pub outcome: Outcome,
}

pub struct Trial<'a, 'b> {
    pub sources: &'a Sources,
    pub worker: &'a mut Worker<'b>,
}

impl Trial<'_, '_> {
    /// Judges the solution on the input of `seed`.
    pub fn of_seed(&mut self, seed: u64) -> Result<Option<Failure>> {
        match self.run_generator(seed, None)? {
            (input, None) => self.of_input(&input),
            (input, Some(fault)) => Ok(Some(Failure::without_verdict(input, fault))),
        }
    }

    pub fn of_input(&mut self, input: &[u8]) -> Result<Option<Failure>> {
        let mut case = Case {
            name: String::new(),
            input: self.worker.scratch().write("input", input)?,
            answer: None,
        };
        let mut answer = None;
        if let Some(naive) = &self.sources.naive {
            let stdin = File::open(&case.input).at(&case.input)?;
            let (text, fault) = self.run("naive solution", vec![naive.into()], stdin)?;
            if let Some(fault) = fault {
                return Ok(Some(Failure::without_verdict(input.to_vec(), fault)));
            }
            case.answer = Some(self.worker.scratch().write("answer", &text)?);
            answer = Some(text);
        }
        let outcome = self.worker.judge(&case)?;
        Ok((!outcome.passed()).then(|| Failure {
            input: input.to_vec(),
            answer,
            outcome,
        }))
    }

    /// Has the generator replay `choices`. `None` if it fails, or keeps no record.
    pub fn replay(&mut self, seed: u64, choices: &[Choice]) -> Result<Option<Draft>> {
        let (input, fault) = self.run_generator(seed, Some(choices))?;
        let path = self.record_file();
        if !path.exists() {
            return Ok(None);
        }
        let record = fs::read_to_string(&path).at(&path)?;
        fs::remove_file(&path).at(&path)?;
        if fault.is_some() {
            return Ok(None);
        }
        let choices = choices::parse(&record);
        let choices =
            choices.map_err(|cause| error!("the generator's record of choices: {cause}"))?;
        Ok(Some(Draft { input, choices }))
    }

    fn run_generator(
        &mut self,
        seed: u64,
        replayed: Option<&[Choice]>,
    ) -> Result<(Vec<u8>, Option<Fault>)> {
        let mut words = vec![
            self.sources.generator.clone().into(),
            seed.to_string().into(),
        ];
        let mut stdin = PathBuf::from("/dev/null");
        if let Some(choices) = replayed {
            words.push(self.record_file().into());
            stdin = self
                .worker
                .scratch()
                .write("replay", choices::format(choices))?;
        }
        self.run("generator", words, File::open(&stdin).at(&stdin)?)
    }

    /// What a program prints, and how it went wrong if it did.
    fn run(
        &mut self,
        role: &str,
        words: CommandLine,
        stdin: File,
    ) -> Result<(Vec<u8>, Option<Fault>)> {
        let (stdout, ended) = self.worker.run_helper(&words, stdin)?;
        let what = match ended.exceeded {
            Some(limit) => format!("the {role} went over {limit}"),
            None if !ended.status.success() => format!("the {role} ended with {}", ended.status),
            None => return Ok((window::start_of(stdout, usize::MAX).map_err(trouble)?, None)),
        };
        let fault = Fault {
            what,
            stderr: ended.stderr,
            cause: None,
        };
        Ok((Vec::new(), Some(fault)))
    }

    fn record_file(&self) -> PathBuf {
        self.worker.scratch().join("record")
    }
}

impl Failure {
    fn without_verdict(input: Vec<u8>, fault: Fault) -> Failure {
        Failure {
            input,
            answer: None,
            outcome: Outcome::of_fault(fault),
        }
    }
}
