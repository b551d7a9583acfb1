//! Tells the user where the bytes of a file that is too long went, and what is smaller.

use crate::stages::submission::Submission;

const MOST_FUNCTIONS: usize = 8;
/// A saving of fewer bytes is not worth a line.
const WORTH_SAYING: usize = 400;

struct Luxury {
    /// A function is part of it if its path has one of these, and of no earlier luxury.
    paths: &'static [&'static str],
    name: &'static str,
    instead: &'static str,
}

const LUXURIES: [Luxury; 7] = [
    Luxury {
        paths: &[
            "flt2dec",
            "fmt::float",
            "num::bignum",
            "<f64 as core::fmt",
            "<f32 as core::fmt",
        ],
        name: "formatting floats",
        instead: "write `Fixed(x, decimals)`",
    },
    Luxury {
        paths: &["dec2flt", "<f64 as core::str", "<f32 as core::str"],
        name: "parsing floats",
        instead: "use `input.read::<f64>()`",
    },
    Luxury {
        paths: &[
            "std::io::",
            "std::rt::",
            "std::sync::once",
            "std::sys::sync::",
        ],
        name: "`println!`, `stdin()` or `process::exit`",
        instead: "use Writer and Reader",
    },
    Luxury {
        paths: &["core::fmt::", "core::unicode::printable"],
        name: "formatting, as by `println!`, `write!` or `?` on std's errors,",
        instead: "use `output.write` and `input.error`",
    },
    Luxury {
        paths: &["sort::stable"],
        name: "a stable sort",
        instead: "use `sort_unstable`",
    },
    Luxury {
        paths: &["slice::sort::"],
        name: "std's sorting",
        instead: "a `BinaryHeap` sorts in less code",
    },
    Luxury {
        paths: &["hashbrown::", "core::hash::", "collections::btree"],
        name: "a map or set",
        instead: "use one type of them, or index a `Vec`",
    },
];

/// Empty for a file with no embedded code.
pub fn on_size(file: &Submission) -> Vec<String> {
    let total: usize = file.weights.iter().map(|weight| weight.bytes).sum();
    let size = file.size();
    let share = |bytes: usize| bytes * size / total.max(1);
    let mut lines = Vec::from_iter((total > 0).then(|| {
        "Its largest functions, with their data and what is inlined into them:".to_owned()
    }));
    let largest = file.weights.iter().take(MOST_FUNCTIONS);
    lines.extend(largest.map(|weight| format!("{:8}  {}", share(weight.bytes), weight.function)));

    let mut costs = [0; LUXURIES.len()];
    for weight in &file.weights {
        let has_it = |luxury: &Luxury| {
            luxury
                .paths
                .iter()
                .any(|path| weight.function.contains(path))
        };
        if let Some(luxury) = LUXURIES.iter().position(has_it) {
            costs[luxury] += share(weight.bytes);
        }
    }
    let costly = LUXURIES
        .iter()
        .zip(costs)
        .filter(|&(_, cost)| cost >= WORTH_SAYING);
    lines.extend(costly.map(|(luxury, cost)| {
        format!(
            "advice: {} costs about {cost} bytes: {}",
            luxury.name, luxury.instead
        )
    }));
    lines
}
