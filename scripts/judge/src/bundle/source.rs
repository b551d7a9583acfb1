//! Makes the one Rust source that a problem's files come from.

use std::fs;

use super::audit::{streams, Audit};
use super::compile;
use super::embed::OPTIONS;
use super::inline::tokens::{self, TokenKind};
use super::inline::{self, JoinedCrate};
use super::listing::Listing;
use super::probe::Probe;
use super::shake::{self, Shaken};
use super::site_crates::SiteCrates;
use crate::base::{Error, Result, Scratch};
use crate::project::{Format, Language, Package, Problem, COMMON_IO};

/// A solution with what it uses of its libraries.
pub struct Source {
    pub code: JoinedCrate,
    /// Why the libraries are whole, if they are.
    pub why_whole: Option<String>,
    /// The libraries that are left out, because the site has them.
    pub site_crates: SiteCrates,
}

impl Source {
    /// The source for a file in `format`. `on_search` is called unless the cache knows what to drop.
    pub fn new(
        problem: &Problem,
        provided: &[&Package],
        format: Format,
        scratch: &Scratch,
        on_search: impl FnOnce(),
    ) -> Result<Source> {
        let whole = inline::inline(problem, provided)?;
        let site_crates = SiteCrates::build(problem, provided)?;
        let judge = problem.judges_of(Format::Rust).next();
        let language = judge
            .filter(|_| format == Format::Rust)
            .map(|judge| problem.language(judge));
        // If a candidate turns out to be right, the judge's build of it is then in the cache.
        let compile_ahead = |candidate: &JoinedCrate| {
            if let (Some(language), Ok(folder)) = (language, Scratch::new(scratch.path())) {
                let _ = compile::as_judge(
                    problem,
                    &candidate.without_code_for(&OPTIONS).listing(),
                    candidate.edition,
                    &site_crates,
                    language,
                    &folder,
                    || {},
                );
            }
        };
        let flags = judge
            .map(|judge| problem.language(judge).cfg_flags())
            .unwrap_or_default();
        let probe = Probe::new(problem, &flags, &site_crates, scratch)?;
        let Shaken { source, why_whole } =
            shake::shake(problem, whole, &probe, on_search, &compile_ahead)?;
        // A judge's flags may turn on code that Cargo leaves out.
        let mut languages: Vec<&Language> = problem
            .judges
            .iter()
            .map(|judge| problem.language(judge))
            .collect();
        languages.dedup_by_key(|language| language.cfg_flags());
        for language in languages {
            Audit::new(problem, &source, &site_crates, language, scratch).require_same_meaning()?;
        }
        Ok(Source {
            code: source,
            why_whole,
            site_crates,
        })
    }

    pub fn audit<'a>(
        &'a self,
        problem: &'a Problem,
        language: &'a Language,
        scratch: &'a Scratch,
    ) -> Audit<'a> {
        Audit::new(problem, &self.code, &self.site_crates, language, scratch)
    }

    /// The `.rs` file.
    pub fn listing(&self) -> Listing {
        self.code.without_code_for(&OPTIONS).listing()
    }

    /// The `.rs` file with no more white space in its libraries than they need.
    pub fn minified(&self) -> Listing {
        self.code.without_code_for(&OPTIONS).into_minified_listing()
    }
}

/// Whether the task wants functions, and the crate's `main` does not repeat the grader. Only the C++ file can
/// then be run.
pub fn has_only_functions(problem: &Problem) -> bool {
    let has_empty_main = || {
        let root = tokens::parse(&fs::read_to_string(&problem.binary.source).ok()?, None).ok()?;
        let main = root
            .windows(4)
            .find(|item| item[0].is("fn") && item[1].is("main"))?;
        Some(
            main[3].is("{")
                && main[3]
                    .inner
                    .iter()
                    .all(|token| token.kind == TokenKind::End),
        )
    };
    problem.function_task.is_some() && has_empty_main() == Some(true)
}

/// Says where the solution uses a standard stream both through common-io and past it, if it does.
pub fn mixed_streams(problem: &Problem, scratch: &Scratch) -> Result<Option<Error>> {
    let libraries = problem.workspace.dependencies_of(problem.package);
    if libraries.iter().all(|library| library.name != COMMON_IO) {
        return Ok(None);
    }
    let (whole, site_crates) = (inline::inline(problem, &[])?, SiteCrates::default());
    let audit = Audit::new(problem, &whole, &site_crates, &Language::RUST, scratch);
    Ok(streams::require_unmixed(&audit).err())
}
