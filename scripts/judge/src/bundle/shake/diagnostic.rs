//! Reads the names out of rustc's errors and warnings.

use std::collections::BTreeSet;

use super::{impls, std_traits};
use crate::base::Json;
use crate::bundle::inline::{syntax, tokens};
use crate::bundle::rustc::{marked_text, primary_span};

#[derive(PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub message: String,
    /// The line of the error, or of the outermost call of a macro that has it. Zero stands for none.
    pub line: usize,
    /// The words that the message quotes.
    pub subjects: BTreeSet<String>,
    /// Those words, the ones that its labels and notes quote, and the traits that it implies.
    pub words: BTreeSet<String>,
    /// The trait and the type of each impl that is said to be missing, in normal form.
    pub missing_impls: Vec<(String, String)>,
    /// Whether two types differ, as they may if rustc inferred one from the only impl that is left.
    pub is_mismatch: bool,
}

impl Diagnostic {
    /// Reads one line of rustc's JSON output.
    pub fn parse(line: &str) -> Option<Diagnostic> {
        let json = Json::parse(line)
            .ok()
            .filter(|it| it["level"].as_str() == Some("error"))?;
        let (message, spans) = (json["message"].as_str()?, json["spans"].items());
        let labels = spans.iter().map(|span| &span["label"]);
        let notes = json["children"]
            .items()
            .iter()
            .map(|child| &child["message"]);
        // rustc also lists the impls that are there, which says nothing of those that are not.
        let details = labels
            .chain(notes)
            .filter_map(Json::as_str)
            .filter(|text| !text.contains("the following other"));
        let mut words =
            BTreeSet::from_iter(details.clone().chain([message]).flat_map(quoted_words));

        let code = json["code"]["code"].as_str().unwrap_or_default();
        let marked = Vec::from_iter(spans.iter().filter_map(marked_text));
        match code {
            // These errors show an operator in place of its trait.
            "E0368" | "E0369" | "E0600" => {
                let texts = marked.iter().map(String::as_str).chain(quotes(message));
                words.extend(
                    texts.filter_map(|text| std_traits::of_operator(text, code == "E0600")),
                );
            }
            "E0308" => words.extend(
                marked
                    .iter()
                    .flat_map(|text| syntax::split_words(text))
                    .map(str::to_owned),
            ),
            _ => {}
        }
        Some(Diagnostic {
            message: message.to_owned(),
            line: primary_span(&json).map_or(0, outermost_line),
            subjects: quoted_words(message).collect(),
            words,
            missing_impls: details.filter_map(missing_impl).collect(),
            is_mismatch: code == "E0308",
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

fn missing_impl(text: &str) -> Option<(String, String)> {
    let (of_trait, rest) = text
        .strip_prefix("the trait `")?
        .split_once("` is not implemented for `")?;
    let normal_form = |text| {
        tokens::parse(text, None)
            .ok()
            .map(|it| impls::normal_form(&it))
    };
    normal_form(of_trait).zip(normal_form(rest.split('`').next()?))
}

fn quotes(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

fn quoted_words(text: &str) -> impl Iterator<Item = String> + '_ {
    quotes(text)
        .flat_map(syntax::split_words)
        .map(str::to_owned)
}
