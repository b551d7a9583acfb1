//! Makes the one Rust source that a problem's files come from.

use super::inline::{self, JoinedCrate};
use super::listing::Listing;
use super::shake::{Shaken, Shaker};
use super::site_crates::SiteCrates;
use crate::base::{Result, Scratch};
use crate::project::{Package, Problem};

/// A solution with what it uses of its libraries, in its own edition.
pub struct Source {
    pub code: JoinedCrate,
    /// Why the libraries are whole, if they are.
    pub why_whole: Option<String>,
    /// The libraries that are left out, because the site has them.
    pub site_crates: SiteCrates,
}

impl Source {
    pub fn new(problem: &Problem, provided: &[&Package], scratch: &Scratch) -> Result<Source> {
        let whole = inline::inline(problem, provided)?;
        let site_crates = SiteCrates::build(problem, provided)?;
        let shaker = Shaker {
            problem,
            site_crates: &site_crates,
            scratch,
        };
        let Shaken { source, why_whole } = shaker.shake(whole)?;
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
