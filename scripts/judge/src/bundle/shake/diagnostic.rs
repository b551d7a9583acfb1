//! Reads rustc's errors and warnings. Only their codes, their places and what they quote in backticks
//! count, not the sentences around that.

use std::collections::BTreeSet;

use super::{impls, std_traits};
use crate::base::Json;
use crate::bundle::inline::{syntax, tokens};
use crate::bundle::rustc::{marked_text, primary_span};

pub struct Diagnostic {
    pub message: String,
    /// The line of the error, or of the outermost call of a macro that has it. Zero stands for none.
    pub line: usize,
    /// The types and traits that the error quotes, each in [normal form](impls::normal_form).
    pub quotes: BTreeSet<String>,
    /// The words in those quotes, and the trait of an operator that the error is about.
    pub words: BTreeSet<String>,
}

impl Diagnostic {
    /// Reads one line of rustc's JSON output.
    pub fn parse(line: &str) -> Option<Diagnostic> {
        let json = Json::parse(line)
            .ok()
            .filter(|json| json["level"].as_str() == Some("error"))?;
        let (message, spans) = (json["message"].as_str()?, json["spans"].items());
        let labels = spans.iter().map(|span| &span["label"]);
        // A help of several lines lists the impls that are there, which says nothing of those that are not.
        let is_list = |note: &Json| {
            note["level"].as_str() == Some("help")
                && note["message"]
                    .as_str()
                    .is_some_and(|text| text.contains('\n'))
        };
        let notes = json["children"]
            .items()
            .iter()
            .filter(|note| !is_list(note))
            .map(|note| &note["message"]);
        let details = labels.chain(notes).filter_map(Json::as_str);
        let quotes: Vec<&str> = details
            .chain([message])
            .flat_map(|text| text.split('`').skip(1).step_by(2))
            .collect();
        let mut words: BTreeSet<String> = quotes
            .iter()
            .flat_map(|quote| syntax::split_words(quote))
            .map(str::to_owned)
            .collect();

        let code = json["code"]["code"].as_str().unwrap_or_default();
        if let "E0368" | "E0369" | "E0600" = code {
            let marked: Vec<String> = spans.iter().filter_map(marked_text).collect();
            let operators = marked
                .iter()
                .map(String::as_str)
                .chain(quotes.iter().copied());
            words.extend(
                operators.filter_map(|operator| std_traits::of_operator(operator, code == "E0600")),
            );
        }
        let parsed = quotes.iter().flat_map(|quote| tokens::parse(quote, None));
        Some(Diagnostic {
            message: message.to_owned(),
            line: primary_span(&json).map_or(0, outermost_line),
            quotes: parsed.map(|quote| impls::normal_form(&quote)).collect(),
            words,
        })
    }
}

/// The lint of one line of rustc's JSON output, if Cargo might not warn of it. The solution starts at
/// the line `start`.
pub fn lint_of_bundle(line: &str, start: usize) -> Option<String> {
    let json = Json::parse(line).ok()?;
    let is_in_rules = |span: &Json| {
        span["expansion"] != Json::Null
            && span["line_start"]
                .as_usize()
                .is_some_and(|line| line < start)
    };
    let lint = json["code"]["code"].as_str()?;
    // Under Cargo, a `match` on a library's `non_exhaustive` enum needs a last arm for the rest.
    let is_hidden = lint == "unreachable_patterns" || json["spans"].items().iter().any(is_in_rules);
    is_hidden.then(|| lint.to_owned())
}

fn outermost_line(span: &Json) -> usize {
    match &span["expansion"]["span"] {
        Json::Null => span["line_start"].as_usize().unwrap_or(0),
        call => outermost_line(call),
    }
}
