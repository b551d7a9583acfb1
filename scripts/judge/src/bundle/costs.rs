//! Says what the bytes of a C or C++ file are spent on, in terms of what the user wrote.
//!
//! A part of std counts towards whatever uses it first. If `main` calls into num-bigint, and that formats with
//! `{:?}`, the crate gets the bytes of both.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::embed::Part;
use super::inline::tokens::Token;
use super::inline::JoinedCrate;

/// What the paths of the solution and its libraries start with.
const ROOT: &str = "submission::";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Function(String),
    Static(String),
    /// The literals and `const` items that a function uses.
    Constants(String),
    Crate(String),
    Feature(&'static Feature),
}

/// A part of std that takes much code.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Feature {
    pub name: &'static str,
    /// What to write so that nearly all of that code goes.
    pub instead: &'static str,
    /// The solution uses the feature only if its own text has one of these.
    marks: &'static [&'static str],
    /// A function belongs to the first feature that lists a part of its path here.
    paths: &'static [&'static str],
}

static FEATURES: [Feature; 6] = [
    Feature {
        name: "`HashMap` or `HashSet`",
        instead: "index a `Vec` if the keys are small",
        marks: &["HashMap", "HashSet"],
        paths: &["hashbrown::", "core::hash::", "std::hash::"],
    },
    Feature {
        name: "stable sorting",
        instead: "use `sort_unstable` and its kin if the order of ties does not matter",
        marks: &[".sort(", ".sort_by"],
        paths: &["lean_std::sort::stable"],
    },
    Feature {
        name: "`BTreeMap` or `BTreeSet`",
        instead: "use a sorted `Vec` or a `BinaryHeap` if one will do",
        marks: &["BTreeMap", "BTreeSet"],
        // Collecting into a tree sorts.
        paths: &[
            "collections::btree",
            "lean_collections::trees",
            "lean_std::sort::stable",
        ],
    },
    Feature {
        name: "printing floats",
        instead: "print a rounded integer's quotient and remainder",
        marks: &["f32", "f64", ":."],
        paths: &["lean_std::text::float", "lean_std::text::decimal"],
    },
    Feature {
        name: "`{:?}`",
        instead: "print with `{}`",
        marks: &["?}", "dbg!"],
        paths: &["as core::fmt::Debug>"],
    },
    Feature {
        name: "`BufReader`",
        instead: "`stdin().lock()` has a buffer already",
        marks: &["BufReader"],
        paths: &["bufreader::"],
    },
];

static UNICODE: Feature = Feature {
    name: "Unicode",
    instead: "use `is_ascii_alphabetic`, `to_ascii_uppercase` and their kin",
    marks: &[
        "is_alpha",
        "is_numeric",
        "is_lower",
        "is_upper",
        "to_lowercase",
        "to_uppercase",
    ],
    paths: &[
        "unicode::unicode_data",
        "str::to_lowercase",
        "str::to_uppercase",
    ],
};

/// Each cause with its share of a file's `size`, the largest first.
pub fn attribute(parts: &[Part], size: usize, source: &JoinedCrate) -> Vec<(Cause, usize)> {
    let text = without_comments(&source.solution);
    let is_written = |feature: &&Feature| feature.marks.iter().any(|mark| text.contains(mark));
    let features: Vec<&'static Feature> = FEATURES
        .iter()
        .chain([&UNICODE])
        .filter(is_written)
        .collect();
    let feature_at = |path: &str| {
        let has_path = |feature: &&Feature| feature.paths.iter().any(|part| path.contains(part));
        features.iter().copied().find(has_path).map(Cause::Feature)
    };

    // std's tables for changing case have no names, and the functions that use them are inlined.
    let changes_case = text.contains("to_lowercase") || text.contains("to_uppercase");
    let is_case_table = |part: &Part| changes_case && part.bytes > 1000;

    let mut causes: Vec<Cause> = Vec::new();
    for part in parts {
        let path = part.path.as_deref();
        let own = path.and_then(|path| in_source(path, part.is_code, source));
        let cause = own.unwrap_or_else(|| match part.referrer.map(|index| causes[index].clone()) {
            Some(Cause::Function(user) | Cause::Constants(user)) => match path {
                Some(path) => feature_at(path).unwrap_or(Cause::Function(user)),
                None if is_case_table(part) => Cause::Feature(&UNICODE),
                None => Cause::Constants(user),
            },
            other => other.unwrap_or(Cause::Function("main".to_owned())),
        });
        causes.push(cause);
    }

    let mut totals: BTreeMap<Cause, usize> = BTreeMap::new();
    for (part, cause) in parts.iter().zip(causes) {
        *totals.entry(cause).or_default() += part.bytes;
    }
    let all = totals.values().sum::<usize>().max(1);
    let shares = totals
        .into_iter()
        .map(|(cause, bytes)| (cause, bytes * size / all));
    let mut shares: Vec<(Cause, usize)> = shares.collect();
    shares.sort_by_key(|&(_, bytes)| Reverse(bytes));
    shares
}

fn without_comments(tokens: &[Token]) -> String {
    let text = |token: &Token| token.text.clone() + &without_comments(&token.inner);
    tokens.iter().map(text).collect()
}

/// The cause of the item at `path`, if that is in the solution or in one of its libraries.
fn in_source(path: &str, is_code: bool, source: &JoinedCrate) -> Option<Cause> {
    // A method's path is `<Type as Trait>::name`, and either of those may be the source's.
    let (_, inner) = path.split_once(ROOT)?;
    let module = inner.split("::").next();
    let mut crates = source.crates.iter();
    let name = path.replace(ROOT, "");
    Some(match crates.find(|info| info.module.as_deref() == module) {
        Some(library) => Cause::Crate(library.package.clone()),
        // The tool's own functions stand in for those of std.
        None if module == Some("__runtime") => return None,
        None if is_code => Cause::Function(name),
        None => Cause::Static(name),
    })
}
