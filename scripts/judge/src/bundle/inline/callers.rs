//! Resolves `cfg`, `env!` and `include!` in a macro's body, with the calling crate's settings.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::tokens::{self, Token};
use super::units::Unit;
use super::{conditions, constants, edit, files, syntax};
use crate::base::Result;

/// Rules that have none of these words mean the same wherever they are called.
const WORDS_THAT_DEPEND: [&str; 8] = [
    "feature",
    "cfg",
    "cfg_attr",
    "env",
    "option_env",
    "include",
    "include_str",
    "include_bytes",
];

/// Where a call or a definition is written.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    /// An index into the units.
    unit: usize,
    file: Arc<str>,
}

/// The calls of one name.
#[derive(Default)]
struct Calls {
    places: BTreeSet<Place>,
    /// A call in the rules of one of these macros counts for that macro's callers.
    macros: HashSet<String>,
}

struct Callers<'a> {
    units: &'a [Unit<'a>],
    calls: HashMap<String, Calls>,
    /// Each file that defines a macro, with the macro's name.
    definitions: HashSet<(Arc<str>, String)>,
}

pub fn resolve_macros(units: &[Unit], crates: &mut [Vec<Token>]) -> Result {
    let mut callers = Callers {
        units,
        calls: HashMap::new(),
        definitions: HashSet::new(),
    };
    for (unit, tokens) in crates.iter().enumerate() {
        callers.record(tokens, unit, None);
    }
    let mut crates = crates.iter_mut().enumerate();
    crates.try_for_each(|(unit, tokens)| callers.resolve(tokens, unit))
}

impl Callers<'_> {
    fn record(&mut self, tokens: &[Token], unit: usize, within: Option<&str>) {
        for (index, token) in tokens.iter().enumerate() {
            let (before, place) = (&tokens[..index], place_of(token, unit));
            let defined = syntax::macro_name(before).map(|name| name.text.as_str());
            if let (Some(name), Some(place)) = (defined, &place) {
                self.definitions
                    .insert((place.file.clone(), name.to_owned()));
            } else if syntax::is_macro_text(before) {
                let calls = self
                    .calls
                    .entry(before[index - 2].text.clone())
                    .or_default();
                match within {
                    Some(outer) => calls.macros.extend([outer.to_owned()]),
                    None => calls.places.extend(place),
                }
            }
            self.record(&token.inner, unit, within.or(defined));
        }
    }

    fn resolve(&self, tokens: &mut [Token], unit: usize) -> Result {
        for index in 0..tokens.len() {
            let (before, rules) = (&tokens[..index], &tokens[index]);
            let depends = |_: &&Token| {
                WORDS_THAT_DEPEND
                    .iter()
                    .any(|word| syntax::has_word(&rules.inner, word))
            };
            if let (Some(name), Some(home)) = (
                syntax::macro_name(before).filter(depends),
                place_of(rules, unit),
            ) {
                let is_exported = syntax::exported_macro_name(before).is_some();
                let places = self.places_of_calls(&name.text, home, is_exported);
                self.resolve_rules(&mut tokens[index].inner, places)?;
            }
            self.resolve(&mut tokens[index].inner, unit)?;
        }
        Ok(())
    }

    /// Where the macro `name`, which is defined at `home`, is called from, however indirectly.
    fn places_of_calls(&self, name: &str, home: Place, is_exported: bool) -> BTreeSet<Place> {
        let (mut places, mut seen, mut pending) = (BTreeSet::new(), HashSet::new(), vec![name]);
        while let Some(next) = pending.pop() {
            if let Some(calls) = self.calls.get(next).filter(|_| seen.insert(next)) {
                places.extend(calls.places.iter().cloned());
                pending.extend(calls.macros.iter().map(String::as_str));
            }
        }
        if !is_exported {
            let has_namesake = |place: &Place| {
                self.definitions
                    .contains(&(place.file.clone(), name.to_owned()))
            };
            places
                .retain(|place| *place == home || place.unit == home.unit && !has_namesake(place));
        }
        // An exported macro with no visible caller may have been renamed, most likely by the solution.
        if places.is_empty() {
            places.insert(if is_exported {
                self.root_of_solution()
            } else {
                home
            });
        }
        places
    }

    fn root_of_solution(&self) -> Place {
        let unit = self.units.len() - 1;
        let Unit {
            workspace, target, ..
        } = &self.units[unit];
        Place {
            unit,
            file: workspace.name_of(&target.source).into(),
        }
    }

    /// Rewrites `rules` as all their callers see them, or else so that any call is an error.
    fn resolve_rules(&self, rules: &mut Vec<Token>, places: BTreeSet<Place>) -> Result {
        let (mut versions, mut has_features) = (Vec::new(), false);
        for place in places {
            let unit = &self.units[place.unit];
            let (file, mut version) = (unit.workspace.root.join(&*place.file), rules.clone());
            conditions::replace_options(&mut version, &unit.options, false);
            constants::expand(&mut version, unit, &files::parent(&file));
            files::expand_includes(&mut version, unit, &file)?;
            has_features |= unit
                .options
                .iter()
                .any(|option| option.starts_with("feature="));
            versions.push(version);
        }
        versions.dedup_by_key(|version| tokens::print(version));
        // With no feature on, a test of any feature is false in the bundle too, so it can stay.
        let reason = if has_features && syntax::has_words(rules, &["feature", "=", "$"]) {
            "this macro: it tests a feature that its argument names"
        } else if versions.len() > 1 {
            "this macro: the crates that call it differ in a feature that it tests, or its callers \
             differ in a file or a variable that it reads"
        } else {
            *rules = versions.swap_remove(0);
            return Ok(());
        };
        let rule = format!("($($any:tt)*) => {{ {} }}", edit::compile_error(reason));
        edit::replace(rules, 0..rules.len() - 1, &rule);
        Ok(())
    }
}

fn place_of(token: &Token, unit: usize) -> Option<Place> {
    let file = token.location.as_ref()?.file.clone();
    Some(Place { unit, file })
}
