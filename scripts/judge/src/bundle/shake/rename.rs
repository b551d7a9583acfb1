//! Gives short names to what the libraries declare, for a minified file.
//!
//! A word gets the same new name everywhere, so no name hides another that it did not hide before.
//! Whether a word is also one of std's is left to rustc.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::compiled::compile;
use super::vocabulary::Vocabulary;
use crate::base::Result;
use crate::bundle::inline::tokens::{Token, TokenKind};
use crate::bundle::inline::JoinedCrate;
use crate::bundle::probe::Probe;

/// After this many compiles, all names stay as they are.
const MAX_PROBES: usize = 10;
const RESERVED: [&str; 7] = ["as", "do", "fn", "i8", "if", "in", "u8"];

pub struct Renamer<'a> {
    source: &'a JoinedCrate,
    vocabulary: Vocabulary<'a>,
}

impl<'a> Renamer<'a> {
    pub fn new(source: &'a JoinedCrate) -> Renamer<'a> {
        Renamer {
            source,
            vocabulary: Vocabulary::of(source),
        }
    }

    /// The words that can be renamed with no change to the program, the most frequent first.
    pub fn choose(&self, probe: &Probe) -> Result<Vec<&'a str>> {
        let Vocabulary {
            counts,
            items,
            variables,
            fixed,
        } = &self.vocabulary;
        let Ok(program) = compile(probe, self.source)? else {
            return Ok(Vec::new());
        };
        // A string may have a name from `stringify!`, `assert!` or a derived `Debug`.
        let is_shown = |word: &str| program.string_words.contains(word);
        let is_shared = |word: &str| items.contains(word) && program.foreign_words.contains(word);
        let mut words = Vec::from_iter(items.union(variables).copied());
        words.retain(|word| {
            word.len() > 2 && !fixed.contains(word) && !is_shown(word) && !is_shared(word)
        });
        words.sort_unstable_by_key(|&word| (Reverse(counts[word]), word));

        for _ in 0..MAX_PROBES {
            let (names, count) = (self.short_names(&words), words.len());
            match compile(probe, &self.apply(&words))? {
                Ok(renamed) if renamed.fingerprint == program.fingerprint => return Ok(words),
                Ok(_) => {}
                Err(errors) => {
                    let blamed = HashSet::<&str>::from_iter(
                        errors
                            .iter()
                            .flat_map(|it| &it.subjects)
                            .map(String::as_str),
                    );
                    words.retain(|word| {
                        !blamed.contains(word)
                            && !names.get(word).is_some_and(|it| blamed.contains(&**it))
                    });
                }
            }
            if words.len() == count {
                words.retain(|word| !items.contains(word));
            }
            if words.len() == count {
                break;
            }
        }
        Ok(Vec::new())
    }

    /// The crate with a short name for each of `words`.
    pub fn apply(&self, words: &[&str]) -> JoinedCrate {
        let mut renamed = self.source.clone();
        self.rename(&mut renamed.libraries, &self.short_names(words));
        renamed
    }

    fn short_names<'b>(&self, words: &[&'b str]) -> HashMap<&'b str, String> {
        let Vocabulary { counts, fixed, .. } = &self.vocabulary;
        let is_taken = |name: &str| {
            counts.contains_key(name) || fixed.contains(name) || RESERVED.contains(&name)
        };
        let mut names = HashMap::new();
        // A name keeps its case, or rustc would warn of it where the solution calls a macro.
        for (letters, is_upper) in [('a'..='z', false), ('A'..='Z', true)] {
            let seconds = Vec::from_iter(letters.clone().chain('0'..='9'));
            let pairs = letters
                .clone()
                .flat_map(|first| seconds.iter().map(move |second| format!("{first}{second}")));
            let free = letters
                .map(String::from)
                .chain(pairs)
                .filter(|name| !is_taken(name));
            let of_case = words
                .iter()
                .filter(|word| word.starts_with(char::is_uppercase) == is_upper);
            names.extend(of_case.copied().zip(free));
        }
        names
    }

    fn rename(&self, tokens: &mut [Token], names: &HashMap<&str, String>) {
        for index in 0..tokens.len() {
            let word = tokens[index].text.as_str();
            if let Some(name) = names.get(word) {
                // A variable often has the name of one of std's methods.
                if self.vocabulary.items.contains(word) || !must_be_item(tokens, index) {
                    tokens[index].text.clone_from(name);
                }
            }
            self.rename(&mut tokens[index].inner, names);
        }
    }
}

/// Whether the word at `index` is a method, a macro, or a segment of a path.
fn must_be_item(tokens: &[Token], index: usize) -> bool {
    match (&tokens[..index], &tokens[index + 1..]) {
        ([.., previous], _) if previous.is("$") => false,
        ([.., previous], _) if previous.is("::") => true,
        ([.., previous], [next, ..]) if previous.is(".") && next.is("(") => true,
        (_, [next, input, ..]) if next.is("!") => input.kind == TokenKind::Group,
        (_, after) => after[0].is("::"),
    }
}
