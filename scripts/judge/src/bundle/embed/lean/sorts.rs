//! Renames the calls of a slice's sorts to those of the lean std.
//!
//! A call that is left alone gets std's sort, which only costs bytes. So a name is left alone
//! throughout if the solution could have a method of its own by that name.

use crate::bundle::inline::syntax::{has_word, is_macro_text};
use crate::bundle::inline::tokens::Token;

pub const SORTS: [&str; 7] = [
    "sort",
    "sort_by",
    "sort_by_key",
    "sort_by_cached_key",
    "sort_unstable",
    "sort_unstable_by",
    "sort_unstable_by_key",
];

pub fn rename_calls(tokens: &mut [Token]) {
    // A macro could turn its input into text, which would show the new name.
    let skips_macros = has_word(tokens, "stringify");
    for name in SORTS {
        if has_word(tokens, name) && !may_define_method(tokens, name, false) {
            rename(tokens, name, skips_macros);
        }
    }
}

fn rename(tokens: &mut [Token], name: &str, skips_macros: bool) {
    for index in 0..tokens.len() {
        if is_method_call(tokens, index, name) {
            tokens[index].text.insert_str(0, "lean_");
        } else if !(skips_macros && is_macro_text(&tokens[..index])) {
            rename(&mut tokens[index].inner, name, skips_macros);
        }
    }
}

/// Whether the source may define a method `name`. A macro could make one of any word that it is
/// given.
fn may_define_method(tokens: &[Token], name: &str, is_in_macro: bool) -> bool {
    tokens.iter().enumerate().any(|(index, token)| {
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        if token.text.trim_start_matches("r#") != name {
            return may_define_method(&token.inner, name, is_in_macro || is_macro_text(before));
        }
        if is_in_macro {
            return !is_method_call(tokens, index, name);
        }
        let mut signature = after
            .iter()
            .take_while(|token| !token.is("{") && !token.is(";"));
        before.last().is_some_and(|keyword| keyword.is("fn"))
            && signature.any(|parameters| has_word(&parameters.inner, "self"))
    })
}

fn is_method_call(tokens: &[Token], index: usize, name: &str) -> bool {
    // Two dots make a range, as in `0..sort(x)`.
    let follows_dot = matches!(&tokens[..index], [.., last, dot] if dot.is(".") && !last.is("."));
    tokens[index].is(name) && follows_dot && ["(", "::"].contains(&&*tokens[index + 1].text)
}

#[cfg(test)]
mod tests {
    use crate::bundle::inline::tokens::{parse, print};

    fn renamed(source: &str) -> String {
        let mut tokens = parse(source, None).unwrap();
        super::rename_calls(&mut tokens);
        print(&tokens)
    }

    #[test]
    fn calls_of_a_slices_sorts_are_renamed() {
        for source in [
            "v.@sort(); w[1..].@sort_by_key::<u8, _>(|x| y.@sort_unstable())",
            "fn sort(v: &mut [u8]) { v.@sort() } 0..sort(v); let sort = a.sort;",
            "fn sort(&mut self) { self.0.sort(); self.0.@sort_by(f) }",
            "macro_rules! m { ($v:expr) => { $v.@sort() } } m!({ v.@sort() })",
            "stringify!(v.sort()); m!(v.sort()); v.@sort(); \"v.sort()\"",
        ] {
            let [before, after] = ["", "lean_"].map(|prefix| source.replace('@', prefix));
            assert_eq!(renamed(&before), after);
        }
    }

    #[test]
    fn a_name_that_may_be_the_solutions_own_method_stays() {
        for definition in [
            "fn sort<F: Fn(u8)>(self: Box<Self>, f: F) {}",
            "trait T { fn r#sort(&self); }",
            "make_method!(sort);",
        ] {
            let source = format!("{definition} v.sort()");
            assert_eq!(renamed(&source), source);
        }
    }
}
