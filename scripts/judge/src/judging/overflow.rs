//! Finds an arithmetic overflow, which a release build hides by wrapping around.
//!
//! The case is run again on a build with overflow checks. In `numbers.iter().sum()`, the panic is in std, so
//! the line comes from the backtrace:
//!
//! ```text
//! thread 'main' panicked at /rustc/59807616/library/core/src/iter/traits/accum.rs:149:1:
//! attempt to add with overflow
//!    7: solution::main
//!              at /home/ann/a.rs:4:35
//! ```

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::build;
use super::run::{helper_limits, Kept, Runner, Solution, Worker};
use crate::base::{Result, Scratch};
use crate::process::{Backtraces, Limits};
use crate::project::cargo::Profile;
use crate::project::{Case, Problem};

pub struct Overflow {
    /// The panic's message, such as `attempt to add with overflow`.
    pub message: String,
    pub file: PathBuf,
    pub line: usize,
}

pub fn find(problem: &Problem, runner: &Runner, case: &Case) -> Result<Option<Overflow>> {
    let scratch = Scratch::new(runner.scratch.path())?;
    let checked = build::solution(problem, Profile::OverflowChecks, &scratch)?;
    // The checks cost time, and the backtrace costs memory.
    let Limits { memory, .. } = helper_limits(runner.limits);
    let runner = Runner {
        solution: Solution::Program(&checked.program),
        limits: Limits::new(2 * runner.limits.wall, memory, runner.limits.output),
        judges: &[],
        kept: Kept::WHOLE,
        backtraces: Backtraces::Always,
        ..runner.clone()
    };
    let outcome = Worker::new(&runner, &AtomicBool::new(false))?.judge(case)?;
    Ok(read(
        &String::from_utf8_lossy(&outcome.stderr),
        &problem.workspace.root,
    ))
}

fn read(stderr: &str, root: &Path) -> Option<Overflow> {
    let (_, panic) = stderr.split_once(" panicked at ")?;
    let mut lines = panic.lines();
    let (place, message) = (lines.next()?.trim_end_matches(':'), lines.next()?);
    if !message.starts_with("attempt to ") || !message.ends_with(" with overflow") {
        return None;
    }
    let frames = lines.filter_map(|line| line.trim_start().strip_prefix("at "));
    [place].into_iter().chain(frames).find_map(|place| {
        // On Windows, a frame has no column, and its path has a colon.
        let (file, line) = split_number(place)?;
        let (file, line) = split_number(file).unwrap_or((file, line));
        let file = root.join(file);
        let is_users = file.exists() && file.iter().all(|part| part != "rustlib");
        is_users.then_some(Overflow {
            message: message.to_owned(),
            file,
            line,
        })
    })
}

fn split_number(place: &str) -> Option<(&str, usize)> {
    let (start, number) = place.rsplit_once(':')?;
    Some((start, number.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_may_lack_its_column_as_on_windows() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let panic =
            "thread 'main' panicked at /rustc/0/accum.rs:204:1:\nattempt to add with overflow";
        for place in ["5", "5:35"] {
            let frame = format!(
                "   7: p::main\n      at {}:{place}",
                root.join("src/main.rs").display()
            );
            let found = read(&format!("{panic}\n{frame}"), root).unwrap();
            assert_eq!((found.file, found.line), (root.join("src/main.rs"), 5));
        }
    }
}
