//! Tells the user why a file is refused, or fails its cases.

use super::advice;
use super::builds::JudgeBuild;
use crate::bundle::embed::toolchain;
use crate::bundle::refusal;
use crate::bundle::submission::Submission;
use crate::commands::console;
use crate::project::{Format, Problem};

pub fn announce_objections(
    problem: &Problem,
    name: &str,
    file: &Submission,
    builds: &[JudgeBuild],
) {
    let mut is_too_long = false;
    for build in builds {
        let (Some(judge), _) = build.recipient else {
            continue;
        };
        is_too_long |= refusal::to_size(problem, judge, file).is_some();
        for objection in &build.objections {
            let (judge, reason) = (judge.subject(), &objection.reason);
            if objection.is_firm {
                console::error(&format!("{judge} would refuse {name}: {reason}"))
            } else {
                console::warning(&format!("{judge} may refuse {name}: {reason}"))
            }
        }
    }
    if is_too_long && !file.uses_threads() {
        advice::on_size(file)
            .iter()
            .for_each(|line| console::note(line));
    }
}

pub fn explain_failure(failed_formats: &[Format]) {
    // If the .rs file fails too, the fault is the solution's.
    if !failed_formats.contains(&Format::Rust) {
        toolchain::advice().inspect(|advice| console::note(advice));
    }
}
