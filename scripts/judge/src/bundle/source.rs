//! Makes the one Rust source that a problem's files come from.

use super::compile;
use super::inline::{self, JoinedCrate};
use super::listing::Listing;
use super::shake::{Shaken, Shaker};
use super::site_crates::SiteCrates;
use crate::base::{Result, Scratch};
use crate::project::{Format, Package, Problem};

/// A solution with what it uses of its libraries, in its own edition.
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
        let mut languages = problem.destinations.iter().map(|it| it.language);
        let language = languages.find(|it| it.format == Format::Rust && format == Format::Rust);
        // If a candidate turns out to be right, the judge's build of it is then in the cache.
        let compile_ahead = |candidate: &JoinedCrate| {
            if let (Some(language), Ok(folder)) = (language, Scratch::new(scratch.path())) {
                let _ = compile::as_judge(
                    problem,
                    &candidate.listing(),
                    &site_crates,
                    language,
                    &folder,
                    || {},
                );
            }
        };
        let shaker = Shaker {
            problem,
            site_crates: &site_crates,
            scratch,
        };
        let Shaken { source, why_whole } = shaker.shake(whole, on_search, &compile_ahead)?;
        Ok(Source {
            code: source,
            why_whole,
            site_crates,
        })
    }

    /// The file with short names in its libraries, and no more white space than they need.
    pub fn minified(&self, problem: &Problem, scratch: &Scratch) -> Result<Listing> {
        let shaker = Shaker {
            problem,
            site_crates: &self.site_crates,
            scratch,
        };
        Ok(shaker.shorten_names(&self.code)?.into_minified_listing())
    }
}
