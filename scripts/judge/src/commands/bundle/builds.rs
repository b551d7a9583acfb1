//! Makes each of a problem's files, and compiles it for each judge that gets it.

use std::path::PathBuf;

use crate::base::{threads, Result, Scratch};
use crate::bundle::fitting::Goal;
use crate::bundle::refusal::{self, Objection};
use crate::bundle::submission::Submission;
use crate::bundle::{compile, source};
use crate::commands::builder::SubmissionBuilder;
use crate::commands::console;
use crate::project::{Format, Judge, Language, Problem};

/// A file that is written only if all its builds pass.
pub struct BuiltFile {
    pub file: Submission,
    pub builds: Vec<JudgeBuild>,
}

/// A file, compiled as one judge would. It is one row of `bundle`'s table.
pub struct JudgeBuild {
    pub recipient: Recipient,
    pub objections: Vec<Objection>,
    /// There is no program if the judge would refuse the file, or if nothing of it can run on this machine.
    pub program: Option<PathBuf>,
    /// Whether the program is the Rust source built for this machine, which cannot run the file itself.
    pub is_native: bool,
    pub scratch: Scratch,
}

/// The judge that gets a file, and in which language. The `.rs` file is built even with no judge.
pub type Recipient = (Option<&'static Judge>, Language);

impl JudgeBuild {
    pub fn is_refused(&self) -> bool {
        self.objections.iter().any(|objection| objection.is_firm)
    }
}

/// Who gets a file: `only`, or else all the problem's judges. Judges that get the same file are next to
/// each other, and the first judge comes first.
pub fn recipients(problem: &Problem, only: Option<&Judge>) -> Vec<Recipient> {
    let judges = problem.judges_or(only).iter();
    let mut recipients: Vec<Recipient> = judges
        .map(|&judge| (Some(judge), *problem.language(judge)))
        .collect();
    let has_rust_file = recipients
        .iter()
        .any(|recipient| recipient.1.format == Format::Rust);
    if !has_rust_file && !source::has_only_functions(problem) {
        recipients.push((None, Language::RUST));
    }
    let formats: Vec<_> = recipients
        .iter()
        .map(|(_, language)| language.format)
        .collect();
    recipients
        .sort_by_key(|(_, language)| formats.iter().position(|&format| format == language.format));
    recipients
}

pub fn prepare(
    builder: &SubmissionBuilder,
    recipients: &[Recipient],
    goal: Goal,
) -> Result<Vec<BuiltFile>> {
    let files: Vec<_> = recipients
        .chunk_by(|a, b| a.1.format == b.1.format)
        .collect();
    threads::map(&files, |recipients| built_file(builder, recipients, goal))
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
        let name = format.file_name(builder.problem.name);
        console::note(&format!("{name} cannot be compiled or run here: {reason}"));
    }
    let is_testable = untestable.is_none();
    let builds = threads::map(recipients, |&recipient| {
        build_for(builder, &file, recipient, goal, is_testable)
    })?;
    Ok(BuiltFile { file, builds })
}

fn build_for(
    builder: &SubmissionBuilder,
    file: &Submission,
    (judge, language): Recipient,
    goal: Goal,
    is_testable: bool,
) -> Result<JudgeBuild> {
    let (problem, scratch) = (builder.problem, Scratch::new(builder.scratch.path())?);
    let mut objections = refusal::to_imports(file);
    // A file that uses threads is large, but its size is not the cause of its refusal.
    let checked_judge = judge.filter(|_| !file.uses_threads());
    if let Some(judge) = checked_judge {
        objections.extend(refusal::to_size(problem, judge, file));
        objections.extend(refusal::to_minifying(judge, file, goal));
        objections.extend(refusal::to_long_lines(file));
        objections.extend(refusal::to_site_crates(problem, judge, file));
        objections.extend(refusal::to_text(judge, file));
        objections.extend(builder.objections_to_source(judge)?);
    }
    let is_refused = objections.iter().any(|objection| objection.is_firm);
    let mut program = (is_testable && !is_refused)
        .then(|| builder.program(file, &language, &scratch))
        .transpose()?;
    if let Some(judge) = checked_judge {
        objections.extend(refusal::to_symbols(judge, file, program.as_deref())?);
    }
    if let Some(program) = program.as_ref().filter(|_| language.format == Format::Cpp) {
        objections.extend(refusal::to_exports(file, program)?);
    }
    let is_native = !is_testable && !is_refused && !source::has_only_functions(problem);
    if is_native {
        program = Some(builder.native_program(goal, &scratch)?);
    }
    Ok(JudgeBuild {
        is_native,
        recipient: (judge, language),
        objections,
        program,
        scratch,
    })
}
