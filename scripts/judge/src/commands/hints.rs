//! Looks for the cause of a failure that the verdict does not explain. This follows the verdict, since it
//! may take another build.

use super::{console, report};
use crate::bundle::source;
use crate::judging::overflow::{self, Overflow};
use crate::judging::run::Runner;
use crate::project::{Case, Problem};

/// Tells of a solution that uses both common-io and std for one stream, which `bundle` refuses. A solution
/// that cannot be bundled at all simply gets no hint.
pub fn on_mixed_streams(problem: &Problem, runner: &Runner) {
    if let Ok(Some(cause)) = source::mixed_streams(problem, runner.scratch) {
        console::note(&format!("hint: {cause}"));
    }
}

/// `case` has got WA. If the search itself fails, there is simply no hint.
pub fn on_overflow(problem: &Problem, runner: &Runner, case: &Case) {
    if source::has_only_functions(problem) {
        return;
    }
    console::show_status("looking for an overflow");
    let found = overflow::find(problem, runner, case);
    console::show_status("");
    if let Ok(Some(Overflow {
        message,
        file,
        line,
    })) = found
    {
        let file = report::path(&file);
        console::note(&format!(
            "hint: {file}:{line}: {message}, on the case {}",
            case.name
        ));
    }
}

/// `rerun` is the command that runs a case which has failed.
pub fn on_warnings(warnings: &[String], rerun: &str) {
    if !warnings.is_empty() {
        let count = report::count(warnings.len(), "warning");
        console::note(&format!(
            "hint: the build has {count}; see\n  {rerun} --show"
        ));
    }
}
