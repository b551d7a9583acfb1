//! Makes each of a problem's files, and compiles it for each judge that gets it.

use std::path::PathBuf;
use std::thread;

use crate::base::{threads, Result, Scratch};
use crate::bundle::compile;
use crate::bundle::refusal::{self, Objection};
use crate::bundle::submission::{Goal, Submission};
use crate::commands::builder::SubmissionBuilder;
use crate::commands::console;
use crate::project::{Format, Judge, Language};

/// A file that is written only if all its builds pass.
pub struct BuiltFile {
    pub file: Submission,
    pub builds: Vec<JudgeBuild>,
}

/// A file, compiled as one judge would. It is one row of `bundle`'s table.
pub struct JudgeBuild {
    pub recipient: Recipient,
    pub objections: Vec<Objection>,
    /// There is no program if the judge would refuse the file, or if it cannot run on this machine.
    pub program: Option<PathBuf>,
    pub scratch: Scratch,
}

/// The judge that gets a file, and in which language. The `.rs` file is built even with no judge.
pub type Recipient = (Option<&'static Judge>, Language);

impl JudgeBuild {
    pub fn is_refused(&self) -> bool {
        self.objections.iter().any(|objection| objection.is_firm)
    }
}

/// Builds the files for `only`, or else for all the problem's judges. The first judge's comes first.
pub fn prepare(
    builder: &SubmissionBuilder,
    only: Option<&Judge>,
    goal: Goal,
) -> Result<Vec<BuiltFile>> {
    let problem = builder.problem;
    let mut recipients: Vec<Recipient> = Vec::new();
    for listed in &problem.destinations {
        if only.is_none_or(|only| only.name == listed.judge.name) {
            recipients.push((Some(listed.judge), *listed.language));
        }
    }
    if recipients.iter().all(|it| it.1.format != Format::Rust) {
        recipients.push((None, Language::rust(problem.binary.edition)));
    }
    let formats = Vec::from_iter(recipients.iter().map(|(_, language)| language.format));
    recipients.sort_by_key(|(_, language)| formats.iter().position(|&it| it == language.format));
    let files = Vec::from_iter(recipients.chunk_by(|a, b| a.1.format == b.1.format));
    in_parallel(&files, |recipients| built_file(builder, recipients, goal))
}

fn built_file(
    builder: &SubmissionBuilder,
    recipients: &[Recipient],
    goal: Goal,
) -> Result<BuiltFile> {
    let format = recipients[0].1.format;
    let untestable = compile::why_untestable(format)?;
    let file = builder.file(format, goal)?;
    if let Some(reason) = &untestable {
        let name = format.file_name(builder.problem.name());
        console::warning(&format!("{name} was not compiled and not tested: {reason}"));
    }
    let builds = in_parallel(recipients, |&(judge, language)| {
        let mut build = JudgeBuild {
            recipient: (judge, language),
            objections: refusal::to_imports(&file),
            program: None,
            scratch: Scratch::new(builder.scratch.path())?,
        };
        // A file that uses threads is large, but its size is not the cause of its refusal.
        let judge = judge.filter(|_| !file.uses_threads());
        build
            .objections
            .extend(judge.and_then(|judge| refusal::to_size(builder.problem, judge, &file)));
        if untestable.is_none() && !build.is_refused() {
            build.program = Some(builder.program(&file, &language, &build.scratch)?);
        }
        if let Some(judge) = judge {
            build
                .objections
                .extend(refusal::to_site_crates(builder.problem, judge, &file));
            build.objections.extend(refusal::to_text(judge, &file));
            build
                .objections
                .extend(refusal::to_symbols(judge, &file, build.program.as_deref())?);
        }
        Ok(build)
    })?;
    Ok(BuiltFile { file, builds })
}

/// Does `work` for each item on a thread of its own, because a compiler uses only one core.
fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    thread::scope(|scope| {
        let workers = items.iter().map(|it| threads::spawn(scope, || work(it)));
        let workers = workers.collect::<Result<Vec<_>>>()?;
        workers.into_iter().map(threads::join).collect()
    })
}
