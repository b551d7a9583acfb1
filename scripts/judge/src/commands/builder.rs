//! Makes and compiles a problem's files, and tells the user what each wait is for.

use std::path::PathBuf;

use super::console;
use crate::base::{error, Error, Result, Scratch};
use crate::bundle::compile;
use crate::bundle::embed::{toolchain, BuildEvent, OptLevel};
use crate::bundle::inline::{self, InlinedSource};
use crate::bundle::submission::{self, Goal, Submission};
use crate::judging::build::{self, Profile};
use crate::project::{Format, Language, Problem};

pub struct SubmissionBuilder<'a> {
    pub problem: &'a Problem<'a>,
    source: InlinedSource,
    pub scratch: &'a Scratch,
}

impl<'a> SubmissionBuilder<'a> {
    pub fn new(problem: &'a Problem, scratch: &'a Scratch) -> Result<SubmissionBuilder<'a>> {
        let source =
            inline::inline(problem).map_err(|failure| prefer_cargo_error(problem, failure))?;
        Ok(SubmissionBuilder {
            problem,
            source,
            scratch,
        })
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
            &self.source,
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
        let program = compile::as_judge(self.problem, file, language, folder, || {
            console::note(&format!("{name}: compiling as {label}"))
        });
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

    fn explain(&self, format: Format, mut failure: Error) -> Error {
        let own = self.problem.binary.edition.name();
        for (library, edition) in &self.source.other_editions {
            let edition = edition.name();
            failure.0 += &format!(
                "\nnote: `{library}` is of edition {edition}, but the bundle is all in {own}"
            );
        }
        // Only embedding depends on the version of Rust.
        if let Some(advice) = (format != Format::Rust).then(toolchain::advice).flatten() {
            failure.0 += &format!("\n{advice}");
        }
        prefer_cargo_error(self.problem, failure)
    }
}

/// If the crate itself does not compile, Cargo's errors say more than those about its bundle.
fn prefer_cargo_error(problem: &Problem, failure: Error) -> Error {
    build::native(problem, Profile::Release)
        .err()
        .unwrap_or(failure)
}
