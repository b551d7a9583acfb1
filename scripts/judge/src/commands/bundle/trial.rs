//! Makes each of a problem's files, and compiles it for each judge that gets it.

use std::path::PathBuf;
use std::{panic, thread};

use crate::base::{Result, Scratch};
use crate::bundle::compile;
use crate::bundle::refusal::{self, Objection};
use crate::bundle::submission::{Goal, Submission};
use crate::commands::console;
use crate::commands::making::Maker;
use crate::project::{Format, Judge, Language, Problem};

pub struct Candidate {
    pub file: Submission,
    pub trials: Vec<Trial>,
}

/// One row of the table.
pub struct Trial {
    pub form: Form,
    pub objections: Vec<Objection>,
    /// `None` if the judge would refuse the file, or it cannot run here.
    pub program: Option<PathBuf>,
    pub scratch: Scratch,
}

/// How a file is handed in. The `.rs` file is tried even if no judge takes it.
#[derive(Clone, Copy)]
pub struct Form {
    pub judge: Option<&'static Judge>,
    pub language: Language,
}

/// The files for `only`, or else for every judge of the problem. The first judge's comes first.
pub fn prepare(
    problem: &Problem,
    only: Option<&Judge>,
    maker: &Maker,
    goal: Goal,
    scratch: &Scratch,
) -> Result<Vec<Candidate>> {
    at_once(&forms_by_file(problem, only), |forms| {
        candidate(problem, forms, maker, goal, scratch)
    })
}

impl Trial {
    pub fn is_refused(&self) -> bool {
        self.objections.iter().any(|objection| objection.is_firm)
    }
}

fn forms_by_file(problem: &Problem, only: Option<&Judge>) -> Vec<Vec<Form>> {
    let wanted = problem
        .destinations
        .iter()
        .filter(|listed| only.is_none_or(|only| only.name == listed.judge.name));
    let mut forms: Vec<Form> = wanted
        .map(|listed| Form {
            judge: Some(listed.judge),
            language: *listed.language,
        })
        .collect();
    if forms
        .iter()
        .all(|form| form.language.format != Format::Rust)
    {
        forms.push(Form {
            judge: None,
            language: Language::rust(problem.binary.edition),
        });
    }
    let mut files: Vec<Vec<Form>> = Vec::new();
    for form in forms {
        match files
            .iter_mut()
            .find(|file| file[0].language.format == form.language.format)
        {
            Some(file) => file.push(form),
            None => files.push(vec![form]),
        }
    }
    files
}

fn candidate(
    problem: &Problem,
    forms: &[Form],
    maker: &Maker,
    goal: Goal,
    scratch: &Scratch,
) -> Result<Candidate> {
    let format = forms[0].language.format;
    let obstacle = compile::obstacle(format)?;
    let file = maker.file(format, goal)?;
    if let Some(obstacle) = &obstacle {
        console::warning(&format!(
            "{} was not compiled and not tested: {obstacle}",
            format.file_name(problem.name())
        ));
    }
    let trials = at_once(forms, |&form| {
        let mut trial = Trial {
            form,
            objections: refusal::to_imports(&file),
            program: None,
            scratch: Scratch::new(scratch.path())?,
        };
        // Code for threads is large, but that is not what is wrong with it.
        let judge = form.judge.filter(|_| !file.uses_threads());
        (trial.objections).extend(judge.and_then(|judge| refusal::to_size(judge, &file)));
        if obstacle.is_none() && !trial.is_refused() {
            trial.program = Some(maker.program(&file, &form.language, &trial.scratch)?);
        }
        if let Some(judge) = judge {
            trial.objections.extend(refusal::to_text(judge, &file));
            trial
                .objections
                .extend(refusal::to_symbols(judge, &file, trial.program.as_deref())?);
        }
        Ok(trial)
    })?;
    Ok(Candidate { file, trials })
}

/// Does `work` for each item on a thread of its own, because a compiler uses one core.
fn at_once<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
    thread::scope(|scope| {
        let workers = Vec::from_iter(items.iter().map(|item| scope.spawn(|| work(item))));
        let results = workers.into_iter().map(|worker| {
            worker
                .join()
                .unwrap_or_else(|cause| panic::resume_unwind(cause))
        });
        results.collect()
    })
}
