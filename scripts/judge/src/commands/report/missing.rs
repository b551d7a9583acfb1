//! Names the files that lack their partners.

use std::path::{Path, PathBuf};

use super::{count, path};
use crate::base::{error, Error};
use crate::project::cases::{self, Stray};
use crate::project::{Case, Problem};

/// Further files are only counted.
const MAX_NAMED: usize = 20;

/// A warning for each file that looks like part of a case, and is in none.
pub fn strays(strays: &[(PathBuf, Stray)]) -> Vec<String> {
    lines(strays, |(file, kind)| {
        let reason = match kind {
            Stray::Answer if cases::has_extension(file, &["out", "ans"]) => "has no .in file",
            Stray::Answer => "looks like an answer, but is paired with no input",
            Stray::Input => "looks like an input, but has no answer",
            Stray::Compressed => "is not unpacked",
        };
        format!("{} {reason}, so it is not a case", path(file))
    })
}

/// The error that ends a run in which some of `cases` could not be judged, if that is so.
pub fn answers(problem: &Problem, cases: &[Case]) -> Option<Error> {
    let unanswered = cases.iter().filter(|case| problem.cannot_judge(case));
    let inputs: Vec<_> = unanswered.map(|case| case.input.as_path()).collect();
    let lines = lines(&inputs, |input: &&Path| {
        if cases::is_plain(input) {
            format!("{} has no .out or .ans file", path(input))
        } else {
            format!("{} has no answer", path(input))
        }
    });
    let (name, cases) = (problem.name, count(inputs.len(), "case"));
    let lines = lines.join("\n  ");
    (!inputs.is_empty())
        .then(|| error!("{name} has no checker, so {cases} cannot be judged:\n  {lines}"))
}

fn lines<T>(items: &[T], line: impl Fn(&T) -> String) -> Vec<String> {
    let (named, others) = items.split_at(items.len().min(MAX_NAMED));
    let others = (!others.is_empty()).then(|| count(others.len(), "more such file"));
    let others = others.map(|others| format!("and {others}"));
    named.iter().map(line).chain(others).collect()
}
