//! The report on one case.

use super::details::Details;
use super::visible::Visible;
use super::{difference, fault, quotes, verdict};
use crate::base::{text, Result};
use crate::commands::console::{Palette, Style};
use crate::judging::run::{Outcome, Verdict};
use crate::judging::window;
use crate::project::Case;

/// A wider name is cut, so that the case's line fits the screen.
const MAX_SHOWN_NAME_WIDTH: usize = 54;

pub struct CaseReport<'a> {
    pub verdict: &'a Verdict,
    case: &'a Case,
    outcome: &'a Outcome,
    /// The command that runs this case alone.
    rerun: &'a str,
    palette: Palette,
    /// An answer to show whole, with the output, for a case that the user has not seen before.
    pub whole_answer: Option<&'a [u8]>,
    /// Whether to show all of the output and of stderr.
    pub shows_all: bool,
}

impl<'a> CaseReport<'a> {
    /// Fails if the case has no verdict, because a checker or an interactor went wrong.
    pub fn new(
        case: &'a Case,
        outcome: &'a Outcome,
        rerun: &'a str,
        palette: Palette,
    ) -> Result<CaseReport<'a>> {
        let verdict = outcome.verdict.as_ref();
        let verdict = verdict.map_err(|fault| fault::on_case(fault, case, outcome, rerun))?;
        Ok(CaseReport {
            verdict,
            case,
            outcome,
            rerun,
            palette,
            whole_answer: None,
            shows_all: false,
        })
    }

    /// The case's line, and under it the reason for a failure. The name is padded to `width`.
    pub fn brief(&self, width: usize) -> String {
        let (code, usage) = (self.verdict.code(), self.outcome.usage);
        let style = match code {
            "AC" => Style::Good,
            "WA" | "RE" => Style::Bad,
            _ => Style::Warning,
        };
        let mut details = Details::new(self.palette);
        match (verdict::reason(self.verdict), self.outcome.pass) {
            (None, _) => {}
            (Some(reason), 1) => details.sentence(&reason),
            (Some(reason), pass) => details.sentence(&format!("pass {pass}: {reason}")),
        }
        let name = Visible::prose(self.case.name.as_bytes()).end(MAX_SHOWN_NAME_WIDTH);
        format!(
            "  {}  {} {:5} ms {:>9}\n{}",
            self.palette.paint(style, &format!("{code:3}")),
            text::padded(&name.text(), width.min(MAX_SHOWN_NAME_WIDTH)),
            usage.cpu.as_millis(),
            super::megabytes(usage.memory),
            details.text
        )
    }

    /// The [`brief`](Self::brief) report, and then all that helps to understand the verdict.
    pub fn full(&self, width: usize) -> Result<String> {
        let mut details = Details::new(self.palette);
        match self.verdict {
            Verdict::Differs(found) => difference::show(found, &mut details),
            Verdict::Rejected { message, .. } | Verdict::EndedEarly(message) => {
                quotes::message(message)
                    .skip(1)
                    .for_each(|line| details.sentence(&line));
            }
            Verdict::Accepted(message) => details.wrapped_rows("message", quotes::message(message)),
            _ => {}
        }
        if let Some(transcript) = &self.outcome.transcript {
            quotes::show_transcript(transcript, &mut details);
        }
        if self.shows_all {
            quotes::show_whole(
                self.outcome.output.as_deref(),
                &self.outcome.stderr,
                &mut details,
            )
        } else {
            quotes::show_stderr(&self.outcome.stderr, &mut details)
        }
        if !self.outcome.passed() {
            let input = window::start_of_file(&self.case.input, quotes::SHORT_BYTES + 1)?;
            quotes::show_file("input", &input, &self.case.input, &mut details);
            if !self.shows_all {
                self.show_output(&mut details);
            }
            let is_interactive = self.outcome.transcript.is_some();
            details.rows("hint", verdict::hint(self.verdict, is_interactive));
            if let Verdict::Differs(found) = self.verdict {
                details.rows("hint", difference::hint_on_floats(found));
            }
            details.rows("hint", hint_on_input(&input));
            details.unbroken_row("rerun", self.rerun);
        }
        Ok(self.brief(width) + &details.text + "\n")
    }

    /// Shows the output beside a new case's answer, for a case with no answer, and after a rejection.
    fn show_output(&self, details: &mut Details) {
        let output = self.outcome.output.as_deref();
        let was_judged = matches!(self.verdict, Verdict::Differs(_) | Verdict::Rejected { .. });
        if let Some((answer, path)) = self.whole_answer.zip(self.case.answer.as_ref()) {
            quotes::show_file("answer", answer, path, details);
            let too_long = || vec!["(too long to show)".to_owned()];
            let lines = output
                .filter(|_| was_judged)
                .map(|text| quotes::if_short(text).unwrap_or_else(too_long));
            details.rows("output", lines.unwrap_or_default());
        } else if let (Some(output), None) = (output, &self.case.answer) {
            details.rows("output", quotes::start_of_output(output));
        } else if matches!(self.verdict, Verdict::Rejected { .. }) {
            quotes::show_if_short("output", output, details);
        }
    }
}

/// Points out an input's encoding. The solution gets it unchanged, as it may from a real judge.
fn hint_on_input(start: &[u8]) -> Option<&'static str> {
    if text::is_utf16(start) {
        Some("the input is UTF-16; save it as UTF-8")
    } else if start.starts_with(text::BOM.as_bytes()) {
        Some("the solution gets the input's byte-order mark too")
    } else {
        start
            .contains(&b'\r')
            .then_some("the solution gets the input's CRLF line ends as they are")
    }
}
