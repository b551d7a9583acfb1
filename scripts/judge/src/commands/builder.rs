//! Makes and compiles a problem's files and helpers, and tells the user what each wait is for.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{console, report};
use crate::base::{error, Error, Result, Scratch};
use crate::bundle::compile;
use crate::bundle::embed::{toolchain, BuildEvent, OptLevel};
use crate::bundle::source::Source;
use crate::bundle::submission::{self, Goal, Submission};
use crate::judging::build::{self, Profile};
use crate::judging::run::Validator;
use crate::project::{Format, Language, Problem, Role};

/// Builds the problem's checker or interactor, if it has one.
pub fn validator(problem: &Problem, scratch: &Scratch) -> Result<Option<Validator>> {
    let helpers = build::helpers(
        problem,
        &Role::VALIDATORS,
        Profile::Release,
        scratch,
        announce_compiling,
    )?;
    Ok(helpers.validator(problem))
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
        let name = format.file_name(self.problem.name());
        let note = |text: String| console::note(&format!("{name}: {text}"));
        let announce = |event| {
            note(match event {
                BuildEvent::PreparingStd => {
                    "preparing the lean std, once for this toolchain".to_owned()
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
        let file =
            file.map_err(|cause| self.explain(format, error!("cannot make {name}: {cause}")))?;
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
        let (name, label) = (file.format.file_name(self.problem.name()), language.label());
        let site_crates = &self.source(file.format)?.site_crates;
        let program = compile::as_judge(
            self.problem,
            &file.listing,
            site_crates,
            language,
            folder,
            || console::note(&format!("{name}: compiling as {label}")),
        );
        let own = self.problem.binary.edition;
        let context = match language.edition {
            Some(edition) if edition != own => format!(
                "the crate is of edition {}, which the judge does not have, \
                 and {name} does not compile as {label}",
                own.name()
            ),
            _ => format!("cannot compile {name} as {label}"),
        };
        program.map_err(|failure| self.explain(file.format, error!("{context}: {failure}")))
    }

    /// The source of the file in `format`, which is made when it is first needed.
    fn source(&self, format: Format) -> Result<&Source> {
        let (problem, name) = (self.problem, self.problem.name());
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

    /// What may make the file in `format` differ from the crate.
    pub fn caveats(&self, format: Format) -> impl Iterator<Item = &str> {
        self.source(format)
            .into_iter()
            .flat_map(|it| it.code.caveats())
    }

    fn explain(&self, format: Format, mut failure: Error) -> Error {
        for caveat in self.caveats(format) {
            failure.0 += &format!("\nnote: {caveat}");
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
