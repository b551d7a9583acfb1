//! The errors for helpers that went wrong, so that the solution has no verdict.

use super::details::Details;
use super::{quotes, verdict};
use crate::base::{error, Error};
use crate::commands::console::Palette;
use crate::judging::run::{Fault, Outcome, Verdict};
use crate::judging::stress::JudgedInput;
use crate::project::Case;

pub fn on_case(fault: &Fault, case: &Case, outcome: &Outcome, rerun: &str) -> Error {
    let mut details = Details::new(Palette::PLAIN);
    details.sentence("that is its own fault or the case's, so the solution has no verdict");
    show_events(fault, outcome, &mut details);
    into_error(fault, &super::path(&case.input), details, rerun)
}

pub fn on_generated_input(fault: &Fault, place: &str, run: &JudgedInput, rerun: &str) -> Error {
    let mut details = Details::new(Palette::PLAIN);
    details.sentence("that is its own fault or the generator's, so the solution has no verdict");
    quotes::show_if_short("input", Some(&run.input), &mut details);
    show_events(fault, &run.outcome, &mut details);
    into_error(fault, place, details, rerun)
}

pub fn of_generator(fault: &Fault, seed: u64, rerun: &str) -> Error {
    let mut details = Details::new(Palette::PLAIN);
    quotes::show_stderr(&fault.stderr, &mut details);
    into_error(fault, &format!("seed {seed}"), details, rerun)
}

fn show_events(fault: &Fault, outcome: &Outcome, details: &mut Details) {
    quotes::show_if_short("output", outcome.output.as_deref(), details);
    if let Some(transcript) = &outcome.transcript {
        quotes::show_transcript(transcript, details);
    }
    quotes::show_stderr(&fault.stderr, details);
    let Some(cause) = &fault.cause else { return };
    if let Verdict::EndedEarly(_) = cause {
        details.sentence("the solution had exited with status 0, which ended the conversation;");
        return details.sentence("an interactor must then accept or reject");
    }
    details.sentence("its input had ended, which it should reject; the solution had failed first:");
    details.wrapped_rows(cause.code(), verdict::reason(cause));
    quotes::show_stderr(&outcome.stderr, details);
    details.rows("hint", verdict::hint(cause, true));
}

fn into_error(fault: &Fault, place: &str, mut details: Details, rerun: &str) -> Error {
    details.unbroken_row("rerun", rerun);
    error!("{place}: {}\n{}", fault.message, details.text)
}
