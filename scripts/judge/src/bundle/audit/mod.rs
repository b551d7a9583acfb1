//! Finds the code that would go wrong in a bundle or on a judge, even if no case runs it.
//!
//! | Module | Finds |
//! |---|---|
//! | [`streams`] | what would overtake or lose the text in common-io's buffers |
//! | [`editions`] | what means something else in the bundle's edition |
//! | [`no_std`] | a library's method that one of std's would hide |
//! | [`panics`] | a program that survives a panic, which a C file cannot |
//! | [`platform`] | what a judge's system forbids or lacks |
//! | [`rust_version`] | what a judge's Rust lacks |
//!
//! Most of them ask rustc for the program's [calls](call_graph). That takes a compile, so each first looks
//! for a word without which there can be nothing to find.

mod call_graph;
mod editions;
mod let_chains;
mod no_std;
pub mod panics;
pub mod platform;
pub mod rust_version;
pub mod streams;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::slice;

use super::inline::tokens::Token;
use super::inline::{syntax, CrateInfo, JoinedCrate};
use super::listing::Location;
use super::probe::{lines, Probe};
use super::site_crates::SiteCrates;
use crate::base::{Result, Scratch};
use crate::process::tool::RUSTC;
use crate::project::{Edition, Language, Problem, COMMON_IO};
use call_graph::{CallGraph, Function};

/// One source, as a judge's compiler sees it.
pub struct Audit<'a> {
    problem: &'a Problem<'a>,
    source: JoinedCrate,
    site_crates: &'a SiteCrates,
    language: &'a Language,
    scratch: &'a Scratch,
    /// Where each line that rustc sees has come from, with the index of its crate.
    origins: BTreeMap<usize, (Location, usize)>,
    graph: OnceCell<Result<Option<CallGraph>>>,
}

impl<'a> Audit<'a> {
    pub fn new(
        problem: &'a Problem,
        source: &JoinedCrate,
        site_crates: &'a SiteCrates,
        language: &'a Language,
        scratch: &'a Scratch,
    ) -> Audit<'a> {
        let (mut source, mut origins) = (source.clone(), BTreeMap::new());
        lines::number(slice::from_mut(&mut source));
        for (index, (_, tokens)) in source.kept_crates().enumerate() {
            note_origins(tokens, index, &mut origins);
        }
        let kept = source.kept_crates().map(|(info, _)| info.clone());
        source.crates = kept.collect();
        Audit {
            problem,
            source,
            site_crates,
            language,
            scratch,
            origins,
            graph: OnceCell::new(),
        }
    }

    /// Fails if a file in any format could behave otherwise than the source reads.
    pub fn require_same_meaning(&self) -> Result {
        streams::require_unmixed(self)?;
        editions::require_same_meaning(self)?;
        no_std::require_own_methods(self)
    }

    /// The program's calls, unless it does not compile. The judge's compile then reports why.
    fn graph(&self) -> Result<Option<&CallGraph>> {
        let graph = self
            .graph
            .get_or_init(|| self.graph_of("ir", &self.source, self.source.edition));
        graph.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    /// Like [`graph`](Self::graph), but also `None` if the source has none of the `words`. Those of
    /// common-io do not count, and a site's crate may have any.
    fn graph_if_any_of(&self, words: &[&str]) -> Result<Option<&CallGraph>> {
        let mut crates = self
            .source
            .kept_crates()
            .filter(|(info, _)| info.package != COMMON_IO);
        let has_word =
            crates.any(|(_, tokens)| words.iter().any(|word| syntax::has_word(tokens, word)));
        if has_word || !self.site_crates.flags.is_empty() {
            self.graph()
        } else {
            Ok(None)
        }
    }

    /// The calls of a version of the source in `edition`. The cache keeps them under the version's `name`.
    fn graph_of(
        &self,
        name: &str,
        source: &JoinedCrate,
        edition: Edition,
    ) -> Result<Option<CallGraph>> {
        let source = JoinedCrate {
            edition,
            ..source.clone()
        };
        let (compiler, mut flags) = (&RUSTC.identity()?, self.language.cfg_flags());
        let slot = format!("{name}-{}{}", edition.name(), flags.concat());
        // With this mangling, a function's path has its generic arguments.
        flags.push("-Csymbol-mangling-version=v0");
        let (site_crates, scratch) = (self.site_crates, self.scratch);
        let probe = Probe::new(self.problem, &flags, site_crates, scratch)?;
        let inputs = (lines::print(&source), site_crates, compiler, probe.target);
        let compile = || Ok(probe.run(&source)?.ir.unwrap_or_default());
        let ir = self.problem.cache().text(&slot, inputs, scratch, compile)?;
        Ok((!ir.is_empty()).then(|| CallGraph::read(&ir)))
    }

    /// The user's file and line, for a line that rustc sees.
    fn place(&self, line: usize) -> String {
        let origin = self.origins.range(..=line).next_back();
        origin.map_or("the solution".to_owned(), |(_, (location, _))| {
            location.to_string()
        })
    }

    fn crate_at(&self, line: usize) -> Option<&CrateInfo> {
        let (_, &(_, index)) = self.origins.range(..=line).next_back()?;
        self.source.crates.get(index)
    }

    fn crate_of(&self, function: &Function) -> Option<&CrateInfo> {
        self.crate_at(function.line?)
    }

    fn is_of_common_io(&self, function: &Function) -> bool {
        self.crate_of(function)
            .is_some_and(|info| info.package == COMMON_IO)
    }

    fn has_common_io(&self) -> bool {
        self.source
            .crates
            .iter()
            .any(|info| info.package == COMMON_IO)
    }
}

fn note_origins(tokens: &[Token], index: usize, origins: &mut BTreeMap<usize, (Location, usize)>) {
    for token in tokens {
        if let Some(location) = &token.location {
            origins
                .entry(token.probe_line)
                .or_insert_with(|| (location.clone(), index));
        }
        note_origins(&token.inner, index, origins);
    }
}
