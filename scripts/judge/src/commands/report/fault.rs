//! The errors for helpers that went wrong, so that the solution has no verdict.

use super::sheet::Sheet;
use super::{quotes, verdict};
use crate::base::{error, Error};
use crate::commands::console::Palette;
use crate::judging::run::{Fault, Outcome, Verdict};
use crate::judging::stress::Run;
use crate::project::Case;

pub fn on_case(fault: &Fault, case: &Case, outcome: &Outcome, rerun: &str) -> Error {
    let mut sheet = Sheet::new(Palette::PLAIN);
    sheet.sentence("that is its own fault or the case's, so the solution has no verdict");
    show_events(fault, outcome, &mut sheet);
    conclude(fault, &super::path(&case.input), sheet, rerun)
}

pub fn on_generated_input(fault: &Fault, place: &str, run: &Run, rerun: &str) -> Error {
    let mut sheet = Sheet::new(Palette::PLAIN);
    sheet.sentence("that is its own fault or the generator's, so the solution has no verdict");
    quotes::show_if_short("input", Some(&run.input), &mut sheet);
    show_events(fault, &run.outcome, &mut sheet);
    conclude(fault, place, sheet, rerun)
}

pub fn of_generator(fault: &Fault, place: &str, rerun: &str) -> Error {
    let mut sheet = Sheet::new(Palette::PLAIN);
    sheet.rows("stderr", quotes::stderr(&fault.stderr));
    conclude(fault, place, sheet, rerun)
}

fn show_events(fault: &Fault, outcome: &Outcome, sheet: &mut Sheet) {
    quotes::show_if_short("output", outcome.output.as_deref(), sheet);
    if let Some(transcript) = &outcome.transcript {
        quotes::show_transcript(transcript, sheet);
    }
    sheet.rows("stderr", quotes::stderr(&fault.stderr));
    let Some(cause) = &fault.cause else { return };
    if let Verdict::LeftEarly(_) = cause {
        sheet.sentence("its input had ended, because the solution had exited with status 0");
    } else {
        sheet.sentence(
            "its input had ended, which it should reject; the solution had failed first:",
        );
        sheet.rows(cause.code(), verdict::reason(cause));
    }
    sheet.rows("stderr", quotes::stderr(&outcome.stderr));
    sheet.rows("hint", verdict::hint(cause, true));
}

fn conclude(fault: &Fault, place: &str, mut sheet: Sheet, rerun: &str) -> Error {
    sheet.row("rerun", rerun);
    error!("{place}: {}\n{}", fault.what, sheet.into_text())
}
