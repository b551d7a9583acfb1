//! Picks the names of the modules that a bundle adds to the solution's root, so that none clashes.

use std::collections::{HashMap, HashSet};

use super::syntax;
use super::tokens::{Token, TokenKind};
use super::units::Unit;

/// No module may take these: three are std's crates, and `gen` is a keyword from edition 2024 on.
const RESERVED: [&str; 4] = ["std", "core", "alloc", "gen"];

/// The words of all the crates.
#[derive(Default)]
pub struct Names {
    uses: HashMap<String, Uses>,
    taken: HashSet<String>,
}

#[derive(Default)]
struct Uses {
    in_solution: bool,
    /// Whether the word stands anywhere but before `::`, so that an item may have it as its name.
    may_be_declared: bool,
}

impl Names {
    pub fn record(&mut self, tokens: &[Token], is_library: bool) {
        for (index, token) in tokens.iter().enumerate() {
            if token.kind == TokenKind::Word {
                let uses = self.uses.entry(token.text.clone()).or_default();
                uses.in_solution |= !is_library;
                uses.may_be_declared |= match &tokens[index + 1..] {
                    [colons, next, ..] if colons.is("::") => {
                        syntax::split_at_commas(&next.inner).any(|leaf| leaf[0].is("self"))
                    }
                    _ => true,
                };
            }
            self.record(&token.inner, is_library);
        }
    }

    pub fn is_used(&self, word: &str) -> bool {
        self.uses.contains_key(word)
    }

    /// Whether nothing can have `word` as its name, so that any module can import a library as that.
    pub fn is_free(&self, word: &str) -> bool {
        !self
            .uses
            .get(word)
            .is_some_and(|usage| usage.may_be_declared)
    }

    /// Gives each crate its module. A library keeps its name if the solution can mean nothing else by it.
    pub fn assign_modules(&mut self, units: &mut [Unit]) {
        let direct = units
            .last()
            .map(|solution| solution.libraries.clone())
            .unwrap_or_default();
        for unit in units {
            let name = &unit.module;
            let is_meant = direct
                .iter()
                .any(|(alias, target)| alias == name && unit.builds(target));
            unit.module = if is_meant && self.is_free(name) && self.take(name) {
                name.clone()
            } else {
                self.fresh(name)
            };
        }
    }

    /// A name like `wanted` that the solution does not use, and that no other module has.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.uses.get(&name).is_some_and(|usage| usage.in_solution) || !self.take(&name) {
            name.push('_');
        }
        name
    }

    fn take(&mut self, name: &str) -> bool {
        !RESERVED.contains(&name) && self.taken.insert(name.to_owned())
    }
}
