//! Sends a solution's `std::collections` to the lean std's module, which has a smaller hash function.

use crate::bundle::inline::syntax::{has_word, is_macro_text};
use crate::bundle::inline::tokens::Token;

/// Renames `collections` to `lean_collections` where that is safe, and returns whether it did.
pub fn rename_module(tokens: &mut [Token]) -> bool {
    let has = |word| has_word(tokens, word);
    // `type_name` would show the new type, and `stringify!` the new name in a macro's input.
    let skips_macros = has("stringify");
    (has("HashMap") || has("HashSet")) && !has("type_name") && rename(tokens, false, skips_macros)
}

/// `is_in_std` says that `tokens` are the list in a `use std::{..}`.
fn rename(tokens: &mut [Token], is_in_std: bool, skips_macros: bool) -> bool {
    let mut has_renamed = false;
    for index in 0..tokens.len().saturating_sub(1) {
        let follows_std = match &tokens[..index] {
            [.., root, colons] if colons.is("::") => root.is("std"),
            _ => is_in_std,
        };
        if follows_std && tokens[index].is("collections") && tokens[index + 1].is("::") {
            tokens[index].text.insert_str(0, "lean_");
            has_renamed = true;
        } else if !(skips_macros && is_macro_text(&tokens[..index])) {
            has_renamed |= rename(&mut tokens[index].inner, follows_std, skips_macros);
        }
    }
    has_renamed
}

#[cfg(test)]
mod tests {
    use crate::bundle::inline::tokens::{parse, print};

    #[test]
    fn only_stds_module_is_renamed_and_only_for_a_hash_table() {
        for source in [
            "use std::@collections::HashMap; use crate::collections::Tree;",
            "use std::{io::{self}, @collections::{HashSet, *}}; use own::{collections::Tree};",
            "fn f() { ::std::@collections::HashMap::new(); collections::f() }",
            "use std::collections::BTreeMap;",
            "stringify!(std::collections::HashMap); use std::@collections::HashSet;",
        ] {
            let mut tokens = parse(&source.replace('@', ""), None).unwrap();
            assert_eq!(super::rename_module(&mut tokens), source.contains('@'));
            assert_eq!(print(&tokens), source.replace('@', "lean_"));
        }
    }
}
