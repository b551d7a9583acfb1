//! Sends a solution's `std::collections` to a module of the lean std.

use crate::bundle::inline::syntax::{has_word, is_macro_text};
use crate::bundle::inline::tokens::Token;

pub struct Module {
    path: &'static str,
    /// A solution that names neither of these types gains nothing from the module.
    pub types: [&'static str; 2],
}

pub const HASH_TABLES: Module = Module {
    path: "lean_collections",
    types: ["HashMap", "HashSet"],
};

/// This module has the hash tables too.
pub const TREES: Module = Module {
    path: "lean_collections::trees",
    types: ["BTreeMap", "BTreeSet"],
};

impl Module {
    /// The tokens with this module in place of std's, if that is safe and changes anything.
    pub fn rename_in(&self, tokens: &[Token]) -> Option<Vec<Token>> {
        let has = |word| has_word(tokens, word);
        // `type_name` would show the new type, and `stringify!` the new name in a macro's input.
        let mut renamed =
            (self.types.into_iter().any(has) && !has("type_name")).then(|| tokens.to_vec())?;
        self.rename(&mut renamed, false, has("stringify"))
            .then_some(renamed)
    }

    /// `is_in_std` says that `tokens` are the list in a `use std::{..}`.
    fn rename(&self, tokens: &mut [Token], is_in_std: bool, skips_macros: bool) -> bool {
        let mut has_renamed = false;
        for index in 0..tokens.len().saturating_sub(1) {
            let follows_std = match &tokens[..index] {
                [.., root, colons] if colons.is("::") => root.is("std"),
                _ => is_in_std,
            };
            if follows_std && tokens[index].is("collections") && tokens[index + 1].is("::") {
                tokens[index].text = self.path.to_owned();
                has_renamed = true;
            } else if is_table_from_array(tokens, index) {
                tokens[index].text = "from_iter".to_owned();
            } else if !(skips_macros && is_macro_text(&tokens[..index])) {
                has_renamed |= self.rename(&mut tokens[index].inner, follows_std, skips_macros);
            }
        }
        has_renamed
    }
}

/// Whether the token is the `from` in `HashMap::from([..])`, which std has only for its own hash function.
fn is_table_from_array(tokens: &[Token], index: usize) -> bool {
    let [.., table, colons, from, arguments] = &tokens[..index + 2] else {
        return false;
    };
    let is_array = matches!(&arguments.inner[..], [array, _end] if array.is("["));
    is_array
        && from.is("from")
        && colons.is("::")
        && HASH_TABLES.types.iter().any(|name| table.is(name))
}

#[cfg(test)]
mod tests {
    use crate::bundle::inline::tokens::{parse, print};

    fn renamed(source: &str) -> Option<String> {
        let tokens = super::HASH_TABLES.rename_in(&parse(source, None).unwrap());
        tokens.map(|tokens| print(&tokens))
    }

    #[test]
    fn only_stds_module_is_renamed_and_only_for_a_hash_table() {
        for source in [
            "use std::@collections::HashMap; use crate::collections::Tree;",
            "use std::{io::{self}, @collections::{HashSet, *}}; use own::{collections::Tree};",
            "fn f() { ::std::@collections::HashMap::new(); collections::f() }",
            "use std::collections::BTreeMap;",
            "stringify!(std::collections::HashMap); use std::@collections::HashSet;",
        ] {
            let expected = source.contains('@').then(|| source.replace('@', "lean_"));
            assert_eq!(renamed(&source.replace('@', "")), expected);
        }
    }

    #[test]
    fn only_a_table_from_an_array_is_collected_instead() {
        let others = "HashSet::from(x); HashSet::from([1].f()); Vec::from([1])";
        assert_eq!(
            renamed(&format!("std::collections::HashSet::from([1]); {others}")),
            Some(format!(
                "std::lean_collections::HashSet::from_iter([1]); {others}"
            ))
        );
    }
}
