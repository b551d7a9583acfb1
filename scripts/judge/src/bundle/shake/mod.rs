//! Tree shaking: drops the items of the libraries that the solution does not use.
//!
//! 1. [`macro_rules`] expands the calls that write items, so that each of those can go on its own.
//! 2. [`reach`] follows names from the solution, and [`probe`] has rustc compile what they lead to.
//! 3. [`ir`] reads which functions that program has. With this [`evidence`], [`search`] drops more.
//!
//! The result is used only if rustc makes the very same program of it as of the whole crate. So a
//! wrong guess in any step costs bytes or time, but never changes what the program does.

mod emit;
mod errors;
mod evidence;
mod expansion;
mod graph;
mod impls;
mod imports;
mod ir;
mod items;
mod lines;
mod macro_rules;
mod mentions;
mod probe;
mod reach;
mod references;
mod scopes;
mod search;
mod std_traits;
mod supertraits;

use std::fs;

use super::inline::JoinedCrate;
use super::rustc;
use super::site_crates::SiteCrates;
use crate::base::{At, Result, Scratch};
use crate::process::tool::RUSTC;
use crate::project::Problem;
use probe::Probe;
use search::Selection;

pub struct Shaken {
    pub source: JoinedCrate,
    /// Why nothing was dropped, if that is so.
    pub why_whole: Option<String>,
}

pub fn shake(
    problem: &Problem,
    whole: JoinedCrate,
    site_crates: &SiteCrates,
    scratch: &Scratch,
) -> Result<Shaken> {
    if !whole.has_libraries() {
        return Ok(Shaken {
            source: whole,
            why_whole: None,
        });
    }
    let (edition, compiler) = (problem.binary.edition, RUSTC.identity()?);
    let inputs = (
        whole.listing().text().to_owned(),
        edition,
        site_crates,
        &compiler,
    );
    let expanded = macro_rules::expand(&whole);
    let mut versions = Vec::from_iter([whole].into_iter().chain(expanded));
    lines::number(&mut versions);

    let folder = Scratch::new(scratch.path())?;
    let file = folder.join("selection");
    let slot = match site_crates.flags.is_empty() {
        true => "selection",
        false => "selection-with-site-crates",
    };
    problem.cache().get_or_make(&file, slot, inputs, || {
        let probe = Probe {
            edition,
            release: rustc::release(&compiler),
            site_crates,
            scratch,
        };
        fs::write(&file, encode(search::select(&versions, &probe)?)).at(&file)
    })?;
    Ok(match decode(fs::read_to_string(&file).at(&file)?) {
        Selection::Items { version, is_kept } => {
            let source = &versions[version];
            Shaken {
                source: emit::emit(source, &items::list(source), &is_kept),
                why_whole: None,
            }
        }
        Selection::Whole { reason } => Shaken {
            source: versions.swap_remove(0),
            why_whole: Some(reason),
        },
    })
}

/// A digit for the version and one for each item, or else the reason, which starts with a letter.
fn encode(selection: Selection) -> String {
    match selection {
        Selection::Items { version, is_kept } => {
            let digits = is_kept
                .into_iter()
                .map(|is_kept| if is_kept { '1' } else { '0' });
            version.to_string() + &String::from_iter(digits)
        }
        Selection::Whole { reason } => reason,
    }
}

fn decode(text: String) -> Selection {
    match text.as_bytes() {
        [version @ b'0'..=b'9', digits @ ..] => Selection::Items {
            version: usize::from(version - b'0'),
            is_kept: Vec::from_iter(digits.iter().map(|&digit| digit == b'1')),
        },
        _ => Selection::Whole { reason: text },
    }
}
