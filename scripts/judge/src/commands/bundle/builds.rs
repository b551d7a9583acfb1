//! Makes each of a problem's files, and compiles it for each judge that gets it.

use std::path::PathBuf;
use std::{panic, thread};

use crate::base::{Result, Scratch};
use crate::bundle::compile;
use crate::bundle::refusal::{self, Objection};
use crate::bundle::submission::{Goal, Submission};
use crate::commands::builder::SubmissionBuilder;
use crate::commands::console;
use crate::project::{Format, Judge, Language, Problem};

pub struct Candidate {
    pub file: Submission,
    pub builds: Vec<JudgeBuild>,
}

/// One row of the table.
pub struct JudgeBuild {
    pub recipient: Recipient,
    pub objections: Vec<Objection>,
    /// `None` if the judge would refuse the file, or it cannot run here.
    pub program: Option<PathBuf>,
    pub scratch: Scratch,
}

/// How a file is handed in. The `.rs` file is tried even if no judge takes it.
#[derive(Clone, Copy)]
pub struct Recipient {
    pub judge: Option<&'static Judge>,
    pub language: Language,
}

/// The files for `only`, or else for every judge of the problem. The first judge's comes first.
pub fn prepare(
    problem: &Problem,
    only: Option<&Judge>,
    builder: &SubmissionBuilder,
    goal: Goal,
    scratch: &Scratch,
) -> Result<Vec<Candidate>> {
    in_parallel(&recipients_by_file(problem, only), |recipients| {
        candidate(problem, recipients, builder, goal, scratch)
    })
}

impl JudgeBuild {
    pub fn is_refused(&self) -> bool {
        self.objections.iter().any(|objection| objection.is_firm)
    }
}

fn recipients_by_file(problem: &Problem, only: Option<&Judge>) -> Vec<Vec<Recipient>> {
    let wanted = problem
        .destinations
        .iter()
        .filter(|listed| only.is_none_or(|only| only.name == listed.judge.name));
    let mut recipients: Vec<Recipient> = wanted
        .map(|listed| Recipient {
            judge: Some(listed.judge),
            language: *listed.language,
        })
        .collect();
    if recipients
        .iter()
        .all(|recipient| recipient.language.format != Format::Rust)
    {
        recipients.push(Recipient {
            judge: None,
            language: Language::rust(problem.binary.edition),
        });
    }
    let mut files: Vec<Vec<Recipient>> = Vec::new();
    for recipient in recipients {
        match files
            .iter_mut()
            .find(|file| file[0].language.format == recipient.language.format)
        {
            Some(file) => file.push(recipient),
            None => files.push(vec![recipient]),
        }
    }
    files
}

fn candidate(
    problem: &Problem,
    recipients: &[Recipient],
    builder: &SubmissionBuilder,
    goal: Goal,
    scratch: &Scratch,
) -> Result<Candidate> {
    let format = recipients[0].language.format;
    let untestable = compile::why_untestable(format)?;
    let file = builder.file(format, goal)?;
    if let Some(untestable) = &untestable {
        console::warning(&format!(
            "{} was not compiled and not tested: {untestable}",
            format.file_name(problem.name())
        ));
    }
    let builds = in_parallel(recipients, |&recipient| {
        let mut build = JudgeBuild {
            recipient,
            objections: refusal::to_imports(&file),
            program: None,
            scratch: Scratch::new(scratch.path())?,
        };
        // Code for threads is large, but that is not what is wrong with it.
        let judge = recipient.judge.filter(|_| !file.uses_threads());
        (build.objections).extend(judge.and_then(|judge| refusal::to_size(judge, &file)));
        if untestable.is_none() && !build.is_refused() {
            build.program = Some(builder.program(&file, &recipient.language, &build.scratch)?);
        }
        if let Some(judge) = judge {
            build.objections.extend(refusal::to_text(judge, &file));
            build
                .objections
                .extend(refusal::to_symbols(judge, &file, build.program.as_deref())?);
        }
        Ok(build)
    })?;
    Ok(Candidate { file, builds })
}

/// Does `work` for each item on a thread of its own, because a compiler uses one core.
fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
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
