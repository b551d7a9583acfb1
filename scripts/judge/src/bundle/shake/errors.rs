//! Reads rustc's errors about a shaken crate, to tell which dropped items they miss.

use std::collections::BTreeSet;

use super::graph::Graph;
use super::impls::{self, ImplHeader};
use super::items::ItemId;
use crate::base::Json;
use crate::bundle::inline::tokens;

#[derive(PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub message: String,
    /// The words that the message quotes.
    subjects: BTreeSet<String>,
    /// Those words, and the ones that its labels and notes quote.
    words: BTreeSet<String>,
    /// The trait and the type of each impl that is said to be missing, in normal form.
    missing_impls: Vec<(String, String)>,
}

/// How well an item fits an error, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// The error has an impl's type, or one of its methods.
    Related,
    /// It has an impl's trait.
    OfTrait,
    /// It has an impl's trait and type, but perhaps not their arguments.
    OfTraitAndType,
    /// It has a function's name, or every word of an impl's trait and type.
    Named,
    /// It has a method and its type, or spells out an impl.
    Exact,
}

impl Diagnostic {
    /// Reads one line of rustc's JSON output.
    pub fn parse(line: &str) -> Option<Diagnostic> {
        let json = Json::parse(line)
            .ok()
            .filter(|it| it["level"].as_str() == Some("error"))?;
        let message = json["message"].as_str()?;
        let labels = json["spans"].items().iter().map(|span| &span["label"]);
        let notes = json["children"]
            .items()
            .iter()
            .map(|child| &child["message"]);
        // rustc also lists the impls that are there, which says nothing of those that are not.
        let details = labels
            .chain(notes)
            .filter_map(Json::as_str)
            .filter(|text| !text.contains("the following other"));
        Some(Diagnostic {
            message: message.to_owned(),
            subjects: quoted_words(message).collect(),
            missing_impls: details.clone().filter_map(missing_impl).collect(),
            words: details.chain([message]).flat_map(quoted_words).collect(),
        })
    }

    fn likeness(&self, graph: &Graph, id: ItemId) -> Option<Likeness> {
        let item = &graph.items[id];
        let has_type = |header: &ImplHeader| self.words.contains(header.type_name);
        let is_subject = |id: ItemId| self.subjects.contains(graph.items[id].name());
        let Some(header) = graph.headers.get(&id) else {
            let is_exact = graph.headers.get(&item.parent).is_some_and(has_type);
            return is_subject(id).then_some(if is_exact {
                Likeness::Exact
            } else {
                Likeness::Named
            });
        };
        let is_spelt_out = |(of_trait, of_type): &(String, String)| {
            *of_trait == header.trait_text && *of_type == header.type_text
        };
        let has_method = item.children.iter().any(|&child| is_subject(child));
        let has_trait = header
            .trait_name
            .is_some_and(|name| self.words.contains(name));

        if self.missing_impls.iter().any(is_spelt_out)
            || has_method && has_type(header) && !has_trait
        {
            Some(Likeness::Exact)
        } else if has_trait
            && header
                .key_words
                .iter()
                .all(|&word| self.words.contains(word))
        {
            Some(Likeness::Named)
        } else if has_trait {
            Some(if has_type(header) {
                Likeness::OfTraitAndType
            } else {
                Likeness::OfTrait
            })
        } else {
            (has_method || has_type(header)).then_some(Likeness::Related)
        }
    }
}

/// The candidates that fit an error best, each with how well.
pub fn suspects(
    graph: &Graph,
    candidates: &[ItemId],
    error: &Diagnostic,
) -> Vec<(Likeness, ItemId)> {
    let mut found = Vec::from_iter(
        candidates
            .iter()
            .filter_map(|&id| Some((error.likeness(graph, id)?, id))),
    );
    let best = found.iter().map(|&(likeness, _)| likeness).max();
    found.retain(|&(likeness, _)| Some(likeness) == best);
    found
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

fn quoted_words(text: &str) -> impl Iterator<Item = String> + '_ {
    let quotes = text.split('`').skip(1).step_by(2);
    quotes
        .flat_map(|quote| quote.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
}
