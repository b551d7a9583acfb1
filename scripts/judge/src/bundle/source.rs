//! Makes the one Rust source that a problem's files come from.

use super::inline::{self, JoinedCrate};
use super::shake::{self, Shaken};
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
        let Shaken { source, why_whole } = shake::shake(problem, whole, &site_crates, scratch)?;
        Ok(Source {
            code: source,
            why_whole,
            site_crates,
        })
    }
}
