//! The verdicts of the Kattis protocol for output validators.

use std::fs;

use super::{testlib, Interpretation, PassVerdict, ValidatorSession};
use crate::base::{At, Result};
use crate::judging::run::Verdict;
use crate::judging::window;
use crate::process::Ending::Exited;
use crate::process::{os, ProcessExit};

pub const ACCEPT: i32 = 42;
pub const REJECT: i32 = 43;
/// A validator that asks for more passes than this is taken to be stuck.
const MAX_PASSES: usize = 16;
/// How much of a message is kept, in bytes.
const MESSAGE_KEPT: usize = 64 << 10;

pub fn interpret(
    session: &ValidatorSession,
    ended: &ProcessExit,
    pass: usize,
) -> Result<Interpretation> {
    let asked = session.feedback.join("nextpass.in");
    let unexpected = || format!("ended with {}, not with {ACCEPT} or {REJECT}", ended.ending);
    Ok(match ended.ending {
        Exited(ACCEPT) if !asked.exists() => Ok(PassVerdict::Verdict(Verdict::Accepted(message(
            session, ended,
        )?))),
        Exited(ACCEPT) if pass == MAX_PASSES => {
            Err(format!("asks for more than {MAX_PASSES} passes"))
        }
        Exited(ACCEPT) => {
            let next_input = session.folder.join("next-input");
            os::rename(&asked, &next_input).at(&asked)?;
            if session.validator.writes_crlf() {
                let input = fs::read_to_string(&next_input).at(&asked)?;
                fs::write(&next_input, input.replace("\r\n", "\n")).at(&asked)?;
            }
            Ok(PassVerdict::NextPass(next_input))
        }
        Exited(REJECT) if asked.exists() => Err(format!(
            "wrote nextpass.in, but ended with {REJECT} and not with {ACCEPT}"
        )),
        Exited(REJECT) => Ok(PassVerdict::Verdict(Verdict::Rejected {
            message: message(session, ended)?,
            is_presentation: false,
        })),
        _ if testlib::ended_like_testlib(ended) => {
            Err(unexpected() + ". If it uses testlib, set protocol = \"testlib\"")
        }
        _ => Err(unexpected()),
    })
}

/// The message is in the feedback folder, or else on stderr. A score follows it.
fn message(session: &ValidatorSession, ended: &ProcessExit) -> Result<Vec<u8>> {
    let read = |name: &str| -> Result<Option<Vec<u8>>> {
        let path = session.feedback.join(name);
        let text = path
            .exists()
            .then(|| window::start_of_file(&path, MESSAGE_KEPT));
        Ok(text
            .transpose()?
            .filter(|text| !text.trim_ascii().is_empty()))
    };
    let mut message = read("judgemessage.txt")?.unwrap_or_else(|| ended.stderr.clone());
    if let Some(score) = read("score.txt")? {
        message.extend([b"\nscore: ", &score[..]].concat());
    }
    Ok(message)
}
