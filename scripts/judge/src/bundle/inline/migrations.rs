//! Has rustc say how to raise a crate to a later edition, as it does for `cargo fix --edition`.
//!
//! ```text
//! [1, 2].into_iter()       in edition 2018, where it gives references, becomes
//! [1, 2].iter()
//! ```
//!
//! The user's files stay as they are: each fix is applied to the text that the inliner reads.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::units::Unit;
use crate::base::{Json, Result};
use crate::bundle::rustc::primary_span;
use crate::project::cargo::{self, Profile};
use crate::project::{Edition, Problem};

/// The lints that find what an edition changes. [`editions`](super::editions) does the changes of a
/// single word, which a lint would miss in a macro or in code for another target.
const LINTS: [(Edition, &[&str]); 3] = [
    (
        Edition::Rust2018,
        &["anonymous_parameters", "keyword_idents_2018"],
    ),
    (
        Edition::Rust2021,
        &[
            "array_into_iter",
            "bare_trait_objects",
            "ellipsis_inclusive_range_patterns",
            "non_fmt_panics",
            "rust_2021_incompatible_closure_captures",
            "rust_2021_prelude_collisions",
        ],
    ),
    (
        Edition::Rust2024,
        &[
            "boxed_slice_into_iter",
            "dependency_on_unit_never_type_fallback",
            "deprecated_safe_2024",
            "if_let_rescope",
            "impl_trait_overcaptures",
            "never_type_fallback_flowing_into_unsafe",
            "rust_2024_incompatible_pat",
            "rust_2024_prelude_collisions",
            "tail_expr_drop_order",
        ],
    ),
];

/// What it takes to raise one crate.
#[derive(Default)]
pub struct Migration {
    /// The replacements in each file, by its canonical path. They do not overlap.
    fixes: HashMap<PathBuf, Vec<Replacement>>,
    pub unmigrated: Vec<Unmigrated>,
}

/// Code that a lint has found, and has no fix for.
#[derive(Clone)]
pub struct Unmigrated {
    /// The path is canonical.
    pub file: PathBuf,
    pub line: usize,
    pub lint: String,
    pub message: String,
}

#[derive(Clone, PartialEq)]
struct Replacement {
    bytes: Range<usize>,
    text: String,
}

/// Fills in the migration of each of the `units` that is older than `edition`.
pub fn plan(problem: &Problem, units: &mut [Unit], edition: Edition) -> Result {
    let lints = LINTS.iter().filter(|(since, _)| *since <= edition);
    let lints: Vec<&str> = lints.flat_map(|(_, lints)| *lints).copied().collect();
    let messages = cargo::build_solution(problem, Profile::Linted(&lints))?.messages;
    for unit in units.iter_mut().filter(|unit| unit.is_older_than(edition)) {
        let is_of_unit = |message: &&Json| {
            message["target"]["src_path"].as_str().map(Path::new) == Some(&unit.target.source)
        };
        for message in messages.iter().filter(is_of_unit) {
            let warning = &message["message"];
            if warning["code"]["code"]
                .as_str()
                .is_some_and(|lint| lints.contains(&lint))
            {
                unit.migration.add(warning, &problem.workspace.root);
            }
        }
    }
    Ok(())
}

impl Migration {
    pub fn has_fixes(&self) -> bool {
        !self.fixes.is_empty()
    }

    /// Applies the fixes for `file` to its `source`. Every line keeps its number.
    pub fn apply(&self, file: &Path, mut source: String) -> String {
        if !self.has_fixes() {
            return source;
        }
        let fixes = file
            .canonicalize()
            .ok()
            .and_then(|file| self.fixes.get(&file));
        let mut fixes = fixes.cloned().unwrap_or_default();
        fixes.sort_by_key(|fix| (fix.bytes.start, fix.bytes.end));
        for Replacement { bytes, text } in fixes.into_iter().rev() {
            // The file may have been saved since rustc read it.
            let Some(old) = source.get(bytes.clone()) else {
                continue;
            };
            // A comment of rustc's would swallow the rest of the line.
            let lines = text
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            let new = lines.collect::<Vec<_>>().join(" ") + &"\n".repeat(old.matches('\n').count());
            source.replace_range(bytes, &new);
        }
        source
    }

    fn add(&mut self, warning: &Json, root: &Path) -> Option<()> {
        let span = primary_span(warning)?;
        let file = root.join(span["file_name"].as_str()?).canonicalize().ok()?;
        let fixes = self.fixes.entry(file.clone()).or_default();
        let mut suggestions = warning["children"].items().iter();
        match suggestions.find_map(|suggestion| replacements(suggestion, &span["file_name"])) {
            // Each expansion of a macro repeats the warning.
            Some(new) if new.iter().all(|fix| fixes.contains(fix)) => {}
            Some(new)
                if !new
                    .iter()
                    .any(|fix| fixes.iter().any(|old| fix.overlaps(old))) =>
            {
                fixes.extend(new)
            }
            _ => self.unmigrated.push(Unmigrated {
                file,
                line: span["line_start"].as_usize()?,
                lint: warning["code"]["code"].as_str()?.to_owned(),
                message: warning["message"].as_str()?.to_owned(),
            }),
        }
        Some(())
    }
}

impl Replacement {
    fn overlaps(&self, other: &Replacement) -> bool {
        self.bytes.start < other.bytes.end && other.bytes.start < self.bytes.end
    }
}

/// The parts of a suggestion, if rustc is sure of it, and if all of them are in `file`.
fn replacements(suggestion: &Json, file: &Json) -> Option<Vec<Replacement>> {
    let parts = suggestion["spans"].items().iter().map(|span| {
        let is_sure = span["suggestion_applicability"].as_str() == Some("MachineApplicable");
        let bytes = span["byte_start"].as_usize()?..span["byte_end"].as_usize()?;
        let text = span["suggested_replacement"].as_str()?.to_owned();
        (is_sure && span["file_name"] == *file).then_some(Replacement { bytes, text })
    });
    parts
        .collect::<Option<Vec<_>>>()
        .filter(|parts| !parts.is_empty())
}
