//! Tells the user where the bytes of a file that is too long went, and what is smaller.

use crate::bundle::embed::FunctionSize;
use crate::bundle::submission::Submission;
use crate::commands::report::{self, layout::COLUMNS};

const MAX_FUNCTIONS: usize = 8;
/// A saving of fewer bytes is not worth a line.
const MIN_SAVING: usize = 400;

struct CostlyFeature {
    /// A function belongs to the first feature that lists a part of its path here.
    paths: &'static [&'static str],
    name: &'static str,
    /// What to write so that nearly all of those functions go.
    instead: &'static str,
}

const COSTLY_FEATURES: [CostlyFeature; 6] = [
    CostlyFeature {
        paths: &["collections::btree"],
        name: "`BTreeMap` or `BTreeSet`",
        instead: "use a sorted `Vec` or a `BinaryHeap` if one will do",
    },
    CostlyFeature {
        paths: &["hashbrown::", "core::hash::", "std::hash::"],
        name: "`HashMap` or `HashSet`",
        instead: "index a `Vec` if the keys are small",
    },
    CostlyFeature {
        paths: &["lean_std::text::float", "lean_std::text::decimal"],
        name: "printing floats",
        instead: "print a rounded integer's quotient and remainder",
    },
    CostlyFeature {
        paths: &[
            "as core::fmt::Debug>",
            "fmt::builders",
            "unicode::printable",
            "escape_debug",
            "grapheme_extend",
        ],
        name: "`{:?}`",
        instead: "print with `{}`",
    },
    CostlyFeature {
        paths: &["bufreader::"],
        name: "`BufReader`",
        instead: "`stdin().lock()` has a buffer already",
    },
    CostlyFeature {
        paths: &[
            "unicode::unicode_data",
            "str::to_lowercase",
            "str::to_uppercase",
        ],
        name: "Unicode",
        instead: "use `is_ascii_alphabetic`, `to_ascii_uppercase` and their kin",
    },
];

/// The lines of advice. A file with no embedded code gets none.
pub fn on_size(file: &Submission) -> Vec<String> {
    let (functions, mut lines) = (&file.function_sizes, Vec::new());
    let total: usize = functions.iter().map(|function| function.bytes).sum();
    let size = file.size();
    let share = |function: &FunctionSize| function.bytes * size / total.max(1);
    if total > 0 {
        lines.push("Its largest functions, with their data and what is inlined into them:".into());
    }
    let largest = functions.iter().take(MAX_FUNCTIONS);
    lines.extend(largest.map(|function| {
        format!(
            "{:8}  {}",
            share(function),
            report::cut(&function.path, COLUMNS - 10)
        )
    }));

    // What is inlined into the solution's own functions cannot be told apart, and is not counted.
    let mut costs = [0; COSTLY_FEATURES.len()];
    for function in functions {
        let has_it = |feature: &CostlyFeature| {
            feature
                .paths
                .iter()
                .any(|part| function.path.contains(part))
        };
        if let Some(feature) = COSTLY_FEATURES.iter().position(has_it) {
            costs[feature] += share(function);
        }
    }
    for (CostlyFeature { name, instead, .. }, cost) in COSTLY_FEATURES.iter().zip(costs) {
        if cost >= MIN_SAVING {
            lines.push(format!(
                "advice: {name} costs at least {cost} bytes: {instead}"
            ));
        }
    }
    lines
}
