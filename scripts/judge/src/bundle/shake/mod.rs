//! Tree shaking: drops the items of the libraries that the solution does not use.
//!
//! 1. [`macro_rules`] expands the calls that write items, so that each of those can go on its own.
//! 2. [`reach`] follows names from the solution, and a [`Probe`] has rustc compile what they lead to.
//! 3. [`ir`] reads which functions that program has. With this [`evidence`], [`search`] drops more.
//!
//! The result is used only if rustc makes the very same program of it as of the whole crate. So a
//! wrong guess in any step costs bytes or time, but never changes what the program does. The same check
//! lets [`rename`] shorten the names in a minified file.

mod compiled;
mod diagnostic;
mod emit;
mod evidence;
mod expansion;
mod graph;
mod impls;
mod imports;
mod ir;
mod items;
mod macro_rules;
mod mentions;
mod opaque;
mod reach;
mod reference;
mod references;
mod rename;
mod scopes;
mod search;
mod selection;
mod std_traits;
mod supertraits;
mod suspects;
mod vocabulary;

use super::inline::JoinedCrate;
use super::probe::{lines, Probe};
use super::site_crates::SiteCrates;
use crate::base::{Result, Scratch};
use crate::process::tool::RUSTC;
use crate::project::{Format, Problem};
use rename::Renamer;
use search::OnCandidate;
use selection::{Kept, Selection};

pub struct Shaker<'a> {
    pub problem: &'a Problem<'a>,
    pub site_crates: &'a SiteCrates,
    pub scratch: &'a Scratch,
}

pub struct Shaken {
    pub source: JoinedCrate,
    /// Why nothing was dropped, if that is so.
    pub why_whole: Option<String>,
}

impl Shaker<'_> {
    /// `on_search` is called unless the answer is in the cache.
    pub fn shake(
        &self,
        whole: JoinedCrate,
        on_search: impl FnOnce(),
        on_candidate: OnCandidate,
    ) -> Result<Shaken> {
        if !whole.has_libraries() {
            return Ok(Shaken {
                source: whole,
                why_whole: None,
            });
        }
        let expanded = macro_rules::expand(&whole);
        let mut versions = Vec::from_iter([whole].into_iter().chain(expanded));
        lines::number(&mut versions);

        let selection = self.cached("selection", &versions[0], |probe| {
            on_search();
            search::select(&versions, probe, on_candidate).map(Selection::encode)
        })?;
        let Selection { kept, lints } = Selection::decode(&selection);
        let (mut source, why_whole) = match kept {
            Kept::Items { version, is_kept } => {
                let source = &versions[version];
                (emit::emit(source, &items::list(source), &is_kept), None)
            }
            Kept::Whole { reason } => (versions.swap_remove(0), Some(reason)),
        };
        if !lints.is_empty() {
            source.allow(&lints);
        }
        Ok(Shaken { source, why_whole })
    }

    /// A shaken crate with short names for what its libraries declare.
    pub fn shorten_names(&self, source: &JoinedCrate) -> Result<JoinedCrate> {
        if !source.has_libraries() {
            return Ok(source.clone());
        }
        let renamer = Renamer::new(source);
        let words = self.cached("names", source, |probe| {
            Ok(renamer.choose(probe)?.join(" "))
        })?;
        Ok(renamer.apply(&Vec::from_iter(words.split_whitespace())))
    }

    /// What `find` says about `source`, unless the cache has that in `slot`.
    fn cached(
        &self,
        slot: &str,
        source: &JoinedCrate,
        find: impl FnOnce(&Probe) -> Result<String>,
    ) -> Result<String> {
        let Shaker {
            problem,
            site_crates,
            scratch,
        } = *self;
        let (compiler, listing) = (&RUSTC.identity()?, source.listing());
        let judge = problem.judges_of(Format::Rust).next();
        let flags = &judge
            .map(|judge| problem.language(judge).cfg_flags())
            .unwrap_or_default();
        let probe = Probe {
            flags,
            site_crates,
            scratch,
        };
        let slot = match site_crates.flags.is_empty() {
            true => slot.to_owned(),
            false => format!("{slot}-with-site-crates"),
        };
        let inputs = (listing.text(), source.edition, flags, site_crates, compiler);
        problem
            .cache()
            .text(&slot, inputs, scratch, || find(&probe))
    }
}
