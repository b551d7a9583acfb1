//! Has the naive solution answer the cases that have no answer.

use std::fs::File;
use std::sync::atomic::AtomicBool;

use super::run::{case_files, helper_limits, Verdict};
use crate::base::{At, Result, Scratch};
use crate::process::{self, Invocation, Limits};
use crate::project::Case;

/// Writes the answers into `scratch`, for the smallest inputs first. Returns the name of each case that
/// `naive` fails on, with the reason. Once it has gone over a limit, no larger input is tried.
pub fn answer(
    mut cases: Vec<&mut Case>,
    naive: &Invocation,
    limits: Limits,
    scratch: &Scratch,
) -> Result<Vec<(String, Verdict)>> {
    cases.sort_by_cached_key(|case| case.input.metadata().map_or(0, |file| file.len()));
    let (limits, mut failures) = (helper_limits(limits), Vec::new());
    for (index, case) in cases.into_iter().enumerate() {
        let answer = scratch.join(&format!("naive-{index}.out"));
        let (stdin, stdout) = (
            case_files::private_copy(&case.input, scratch)?,
            File::create(&answer).at(&answer)?,
        );
        let ended = process::run(naive, limits, stdin, &stdout, &AtomicBool::new(false))?;
        // An answer that a full disk has cut short would give a false WA.
        scratch.require_space()?;
        match Verdict::of_exit(&ended) {
            None => case.answer = Some(answer),
            Some(verdict) => failures.push((case.name.clone(), verdict)),
        }
        if ended.exceeded.is_some() {
            break;
        }
    }
    Ok(failures)
}
