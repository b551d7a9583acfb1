//! The verdicts of testlib.h, which Codeforces and Polygon use.

use super::{kattis, Interpretation, PassVerdict};
use crate::judging::run::Verdict;
use crate::process::Ending::Exited;
use crate::process::ProcessExit;

pub const OK: i32 = 0;
const WRONG_ANSWER: i32 = 1;
const PRESENTATION_ERROR: i32 = 2;
const FAIL: i32 = 3;
/// The output goes on after all that the checker has read.
const DIRT: i32 = 4;
const POINTS: i32 = 7;
const UNEXPECTED_EOF: i32 = 8;

const NO_ANSWER: &str = "the case has no answer, so the checker got an empty one";

/// `lacks_answer` says that a checker was given an empty file in place of an answer.
pub fn interpret(ended: &ProcessExit, lacks_answer: bool) -> Interpretation {
    let rejected = |is_presentation: bool| {
        let mut message = ended.stderr.clone();
        if lacks_answer {
            message.extend(format!("\n{NO_ANSWER}").bytes());
        }
        Ok(PassVerdict::Verdict(Verdict::Rejected {
            message,
            is_presentation,
        }))
    };
    // An uncaught exception in Python has the same exit status as a wrong answer.
    let stderr = String::from_utf8_lossy(&ended.stderr);
    let has_traceback = stderr.contains("Traceback (most recent call last):");
    // `_pc(n)` exits with the status n, which may be that of any verdict.
    let is_partial = stderr
        .lines()
        .any(|line| line.starts_with("partially correct"));
    let unexpected = || {
        format!(
            "ended with {}, which is no verdict of testlib's",
            ended.ending
        )
    };
    match ended.ending {
        Exited(_) if is_partial => rejected(false),
        Exited(OK) => Ok(PassVerdict::Verdict(Verdict::Accepted(
            ended.stderr.clone(),
        ))),
        Exited(WRONG_ANSWER) if has_traceback => Err("ended with an uncaught exception".to_owned()),
        Exited(WRONG_ANSWER | POINTS | UNEXPECTED_EOF) => rejected(false),
        Exited(PRESENTATION_ERROR | DIRT) => rejected(true),
        Exited(FAIL) if lacks_answer => Err(format!("ended with testlib's FAIL; {NO_ANSWER}")),
        Exited(FAIL) => Err("ended with testlib's FAIL".to_owned()),
        Exited(kattis::ACCEPT | kattis::REJECT) => {
            Err(unexpected() + ". If it is for Kattis or uses testkit, remove `protocol`")
        }
        _ => Err(unexpected()),
    }
}

/// Whether a program that has broken Kattis's protocol ended as testlib would.
pub fn ended_like_testlib(ended: &ProcessExit) -> bool {
    let has_word = |word: &&str| ended.stderr.starts_with(word.as_bytes());
    ended.ending == Exited(OK)
        || ["wrong answer", "wrong output format", "FAIL"]
            .iter()
            .any(has_word)
}
