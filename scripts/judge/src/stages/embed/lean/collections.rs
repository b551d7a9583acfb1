//! Sends a solution's `std::collections` to the lean std's module, which has a smaller hash function.

use crate::base::tokens::Token;
use crate::stages::inline::syntax::has_word;

/// Gives whether anything was renamed.
pub fn rename_module(tokens: &mut [Token]) -> bool {
    let has_any = |words: [&str; 2]| words.iter().any(|word| has_word(tokens, word));
    // These two could show the new names.
    has_any(["HashMap", "HashSet"]) && !has_any(["stringify", "type_name"]) && rename(tokens, false)
}

/// `is_in_std` says that `tokens` are the list in a `use std::{..}`.
fn rename(tokens: &mut [Token], is_in_std: bool) -> bool {
    let mut has_renamed = false;
    for place in 0..tokens.len() - 1 {
        let follows_std = match &tokens[..place] {
            [.., root, colons] if colons.is("::") => root.is("std"),
            _ => is_in_std,
        };
        if follows_std && tokens[place].is("collections") && tokens[place + 1].is("::") {
            tokens[place].text.insert_str(0, "lean_");
            has_renamed = true;
        } else if !tokens[place].inner.is_empty() {
            has_renamed |= rename(&mut tokens[place].inner, follows_std);
        }
    }
    has_renamed
}

#[cfg(test)]
mod tests {
    use crate::base::tokens::{parse, print};

    #[test]
    fn only_stds_module_is_renamed_and_only_for_a_hash_table() {
        for source in [
            "use std::@collections::HashMap; use crate::collections::Tree;",
            "use std::{io::{self}, @collections::{HashSet, *}}; use own::{collections::Tree};",
            "fn f() { ::std::@collections::HashMap::new(); collections::f() }",
            "use std::collections::BTreeMap;",
            "stringify!(std::collections::HashMap)",
        ] {
            let mut tokens = parse(&source.replace('@', ""), None).unwrap();
            assert_eq!(super::rename_module(&mut tokens), source.contains('@'));
            assert_eq!(print(&tokens), source.replace('@', "lean_"));
        }
    }
}
