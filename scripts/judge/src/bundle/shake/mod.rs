//! Tree shaking: drops the items of the libraries that the solution does not use.
//!
//! Take a solution that calls `Dsu::new(5).len()`, on this library:
//!
//! ```text
//! pub struct Dsu(Vec<usize>);
//! impl Dsu { pub fn new(n: usize) -> Dsu {..}  pub fn len(&self) -> usize {..}  pub fn clear(&mut self) {..} }
//! pub struct Heap(Vec<u64>);
//! impl Heap { pub fn len(&self) -> usize {..} }
//! show_with_len!(Dsu, Heap);
//! ```
//!
//! 1. [`macro_rules`] expands the call into `impl Display for Dsu` and `impl Display for Heap`, so that
//!    each can go on its own.
//! 2. [`reach`] follows names from the solution, with [`scopes`] to resolve paths. That drops `clear` and
//!    all of `Heap`. It keeps `impl Display for Dsu`, since names cannot tell whether that is used.
//! 3. A [`Probe`] has rustc compile what is left. Its [`ir`] has no code from that impl, and with this
//!    [`evidence`], `reach` runs again and drops the impl too.
//! 4. If that causes errors, as for an impl that only meets a bound, [`repair`] puts the item back.
//!
//! [`search`] drives these steps. It uses the result only if rustc makes the very same program of it as of
//! the whole crate. So a wrong guess in any step costs bytes or time, but never changes what the program does.
//!
//! Each stage is here because some public solutions exceed 64 KB without it.

mod baseline;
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
mod references;
mod repair;
mod scopes;
mod search;
mod selection;
mod std_traits;
mod supertraits;
#[cfg(test)]
mod tests;

use super::inline::JoinedCrate;
use super::probe::{lines, Probe};
use crate::base::Result;
use crate::process::tool::RUSTC;
use crate::project::Problem;
use search::OnCandidate;
use selection::{Kept, Selection};

pub struct Shaken {
    pub source: JoinedCrate,
    /// Why nothing was dropped, if that is so.
    pub why_whole: Option<String>,
}

/// `on_search` is called unless the answer is in the cache.
pub fn shake(
    problem: &Problem,
    whole: JoinedCrate,
    probe: &Probe,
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
    let mut versions: Vec<JoinedCrate> = [whole].into_iter().chain(expanded).collect();
    lines::number(&mut versions);

    let slot = if probe.site_crates.flags.is_empty() {
        "selection"
    } else {
        "selection-with-site-crates"
    };
    let listing = versions[0].listing();
    let inputs = (
        listing.text(),
        versions[0].edition,
        probe.flags,
        probe.target,
        probe.site_crates,
        RUSTC.identity()?,
    );
    let selection = problem.cache().text(slot, inputs, probe.scratch, || {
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
