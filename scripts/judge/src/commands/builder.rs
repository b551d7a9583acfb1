//! Makes and compiles a problem's files and helpers, and tells the user what each wait is for.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{console, report};
use crate::base::{bail, error, Error, Result, Scratch};
use crate::bundle::compile;
use crate::bundle::embed::{toolchain, BuildEvent, OptLevel};
use crate::bundle::fitting::Goal;
use crate::bundle::refusal::{self, Objection};
use crate::bundle::source::{self, Source};
use crate::bundle::submission::{self, Submission};
use crate::create::scaffold::{CHECKER, INTERACTOR, NAIVE};
use crate::judging::build::{self, BuiltSolution};
use crate::judging::naive;
use crate::judging::run::Validator;
use crate::project::cargo::Profile;
use crate::project::{Case, Format, Judge, Language, Problem, Role};

/// Builds the program to judge: the very file that `judge` gets, or else Cargo's build. A task that has only
/// functions has no such build, so its first judge's file is taken.
pub fn solution(
    problem: &Problem,
    judge: Option<&Judge>,
    profile: Profile,
    scratch: &Scratch,
) -> Result<BuiltSolution> {
    let has_only_functions = source::has_only_functions(problem);
    if has_only_functions && profile == Profile::Checked {
        bail!(
            "--debug is for the native build, which {} lacks because its `main` is empty. Write one that does what the grader does",
            problem.name
        );
    }
    let Some(judge) = judge.or(has_only_functions.then(|| problem.judges[0])) else {
        return build::solution(problem, profile, scratch);
    };
    let language = problem.language(judge);
    let name = language.format.file_name(problem.name);
    let untestable = compile::why_untestable(language.format)?;
    if let Some(reason) = untestable.as_ref().filter(|_| has_only_functions) {
        bail!("cannot test {name}: {reason}. To test the Rust functions here, write a `main` that does what the grader does");
    }
    let builder = SubmissionBuilder::new(problem, scratch);
    let file = builder.file(language.format, Goal::Fastest)?;
    let mut objections = refusal::to_imports(&file)
        .into_iter()
        .chain(builder.objections_to_source(judge)?);
    if let Some(objection) = objections.find(|objection| objection.is_firm) {
        bail!("cannot test {name}: {}", objection.reason);
    }
    let program = match untestable {
        None => builder.program(&file, language, scratch)?,
        Some(reason) => {
            console::note(&format!(
                "{name} itself is not run, but its Rust source is: {reason}"
            ));
            builder.native_program(Goal::Fastest, scratch)?
        }
    };
    Ok(BuiltSolution {
        program,
        warnings: Vec::new(),
    })
}

/// Points out a checker or an interactor that is still the template.
pub fn check_for_templates(problem: &Problem) -> Result {
    for file in [CHECKER, INTERACTOR]
        .iter()
        .filter_map(|template| template.unedited_file(problem))
    {
        // The template knows nothing of an imported problem's samples, so any verdict would be false.
        if problem.package.description.is_some() {
            bail!("{} is still to be written", report::path(file));
        }
        console::warning(&format!("{} is still the template", report::path(file)));
    }
    Ok(())
}

/// Builds the problem's checker or interactor, if it has one.
pub fn validator(problem: &Problem, scratch: &Scratch) -> Result<Option<Validator>> {
    check_for_templates(problem)?;
    let helpers = build::helpers(
        problem,
        &Role::VALIDATORS,
        Profile::Release,
        scratch,
        announce_compiling,
    )?;
    Ok(helpers.validator(problem))
}

/// Gives each case that has no answer the naive solution's, if the problem has one. A case that this fails
/// on stays as it is, since it may be too big on purpose.
pub fn naive_answers(problem: &Problem, cases: &mut [Case], scratch: &Scratch) -> Result {
    let unanswered: Vec<&mut Case> = cases
        .iter_mut()
        .filter(|case| case.answer.is_none())
        .collect();
    if unanswered.is_empty()
        || problem.helper_path(Role::Naive).is_none()
        || NAIVE.unedited_file(problem).is_some()
    {
        return Ok(());
    }
    let count = report::count(unanswered.len(), "case");
    console::note(&format!(
        "{}: asking the naive solution for the answer to {count}",
        problem.name
    ));
    let helpers = match build::helpers(
        problem,
        &[Role::Naive],
        Profile::Release,
        scratch,
        announce_compiling,
    ) {
        Ok(helpers) => helpers,
        Err(cause) => {
            console::warning(&format!("the naive solution gives no answers: {cause}"));
            return Ok(());
        }
    };
    for (case, verdict) in naive::answer(
        unanswered,
        &helpers.required(Role::Naive)?,
        problem.limits,
        scratch,
    )? {
        let reason = report::reason(&verdict).unwrap_or_default();
        console::warning(&format!(
            "the naive solution gives no answer to {case}: {reason}"
        ));
    }
    Ok(())
}

pub fn announce_compiling(helper: &Path) {
    console::note(&format!("{}: compiling", report::path(helper)));
}

pub struct SubmissionBuilder<'a> {
    pub problem: &'a Problem<'a>,
    pub scratch: &'a Scratch,
    /// The source with every library that the solution uses.
    standalone: OnceLock<Result<Source>>,
    /// The source without the crates that the site provides.
    for_site: OnceLock<Result<Source>>,
}

impl<'a> SubmissionBuilder<'a> {
    pub fn new(problem: &'a Problem, scratch: &'a Scratch) -> SubmissionBuilder<'a> {
        SubmissionBuilder {
            problem,
            scratch,
            standalone: OnceLock::new(),
            for_site: OnceLock::new(),
        }
    }

    pub fn file(&self, format: Format, goal: Goal) -> Result<Submission> {
        let name = format.file_name(self.problem.name);
        let cannot_make = |cause: Error| error!("cannot make {name}: {cause}");
        toolchain::require_new_enough(format).map_err(cannot_make)?;
        let note = |text: String| console::note(&format!("{name}: {text}"));
        let announce = |event| {
            note(match event {
                BuildEvent::PreparingStd => {
                    "preparing the lean std, once for this folder and toolchain".to_owned()
                }
                BuildEvent::Building(level) => format!("building at opt-level {}", level.name()),
                BuildEvent::Compressing(level) => format!("compressing opt-level {}", level.name()),
                BuildEvent::UsingPlainStd(reason) => {
                    format!("built against plain std, which is larger, because {reason}")
                }
            })
        };
        let file = submission::make(
            self.problem,
            self.source(format)?,
            format,
            goal,
            self.scratch,
            announce,
        );
        let file = file.map_err(|cause| self.explain(format, cannot_make(cause)))?;
        let slowdown = match file.level {
            OptLevel::Fastest => return Ok(file),
            OptLevel::Small => "a little",
            OptLevel::Smallest => "several times",
        };
        note(format!(
            "speed was given up for size: at opt-level {} it can be {slowdown} slower",
            file.level.name()
        ));
        Ok(file)
    }

    /// Compiles `file` into `folder`, as a judge does.
    pub fn program(
        &self,
        file: &Submission,
        language: &Language,
        folder: &Scratch,
    ) -> Result<PathBuf> {
        let (name, label) = (
            file.format.file_name(self.problem.name),
            language.label(file.edition),
        );
        let site_crates = &self.source(file.format)?.site_crates;
        let program = compile::as_judge(
            self.problem,
            &file.listing,
            file.edition,
            site_crates,
            language,
            folder,
            || console::note(&format!("{name}: compiling as {label}")),
        );
        program.map_err(|failure| {
            self.explain(
                file.format,
                error!("cannot compile {name} as {label}: {failure}"),
            )
        })
    }

    /// Compiles the `.rs` file, to be run in place of a C or C++ file that this machine cannot run.
    pub fn native_program(&self, goal: Goal, folder: &Scratch) -> Result<PathBuf> {
        self.program(&self.file(Format::Rust, goal)?, &Language::RUST, folder)
    }

    pub fn objections_to_source(&self, judge: &Judge) -> Result<Vec<Objection>> {
        let language = self.problem.language(judge);
        let audit = self
            .source(language.format)?
            .audit(self.problem, language, self.scratch);
        refusal::to_source(&audit, judge, language.format)
    }

    /// The source of the file in `format`, which is made when it is first needed.
    fn source(&self, format: Format) -> Result<&Source> {
        let (problem, name) = (self.problem, self.problem.name);
        let (cell, provided) = match &problem.site_crates[..] {
            provided @ [_, ..] if format == Format::Rust => (&self.for_site, provided),
            _ => (&self.standalone, &[][..]),
        };
        let source = cell.get_or_init(|| {
            let note = |text: &str| console::note(&format!("{name}: {text}"));
            let announce = || note("finding what it uses of its libraries");
            let source = Source::new(problem, provided, format, self.scratch, announce);
            let source = source.map_err(|failure| self.prefer_cargo_error(failure))?;
            if let Some(reason) = &source.why_whole {
                note(&format!(
                    "the libraries are kept whole, with their unused items, because {reason}"
                ));
            }
            Ok(source)
        });
        source.as_ref().map_err(Clone::clone)
    }

    /// Adds the likely causes to a compiler's errors.
    fn explain(&self, format: Format, mut failure: Error) -> Error {
        if let Ok(Source { code, .. }) = self.source(format) {
            for note in code
                .kept_crates()
                .flat_map(|(info, _)| info.notes(code.edition))
            {
                failure.0 += &format!("\nnote: {note}");
            }
        }
        // Only embedding depends on the version of Rust.
        if let Some(advice) = (format != Format::Rust).then(toolchain::advice).flatten() {
            failure.0 += &format!("\n{advice}");
        }
        self.prefer_cargo_error(failure)
    }

    /// If the crate itself does not compile, Cargo's errors say more than those about its bundle.
    fn prefer_cargo_error(&self, failure: Error) -> Error {
        let built = build::solution(self.problem, Profile::Release, self.scratch);
        built.err().unwrap_or(failure)
    }
}
