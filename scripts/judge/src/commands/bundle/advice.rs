//! Tells the user where the bytes of a file that is too long went, and what is smaller.

use crate::bundle::submission::Submission;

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

/// Empty for a file with no embedded code.
pub fn on_size(file: &Submission) -> Vec<String> {
    let total: usize = file
        .function_sizes
        .iter()
        .map(|function| function.bytes)
        .sum();
    let size = file.size();
    let share = |bytes: usize| bytes * size / total.max(1);
    let mut lines = Vec::from_iter((total > 0).then(|| {
        "Its largest functions, with their data and what is inlined into them:".to_owned()
    }));
    let largest = file.function_sizes.iter().take(MAX_FUNCTIONS);
    lines.extend(
        largest.map(|function| format!("{:8}  {}", share(function.bytes), function.function)),
    );

    // What is inlined into the solution's own functions cannot be told apart, and is not counted.
    let mut costs = [0; COSTLY_FEATURES.len()];
    for function in &file.function_sizes {
        let has_it = |feature: &CostlyFeature| {
            feature
                .paths
                .iter()
                .any(|path| function.function.contains(path))
        };
        if let Some(feature) = COSTLY_FEATURES.iter().position(has_it) {
            costs[feature] += share(function.bytes);
        }
    }
    let costly = COSTLY_FEATURES
        .iter()
        .zip(costs)
        .filter(|&(_, cost)| cost >= MIN_SAVING);
    lines.extend(costly.map(|(feature, cost)| {
        format!(
            "advice: {} costs at least {cost} bytes: {}",
            feature.name, feature.instead
        )
    }));
    lines
}
