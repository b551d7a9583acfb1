//! Settles the conditions that only Cargo knows, `test` and features, and drops the items that they
//! rule out. Conditions on the target stay, for the judge's compiler to decide.

use super::conditions::{self, evaluate};
use super::syntax::{self, Attribute};
use super::tokens::{self, Token};
use crate::base::Result;

pub fn resolve(tokens: &mut Vec<Token>, features: &[String]) -> Result {
    let mut index = 0;
    while index < tokens.len() {
        if unfold_attribute(tokens, index, features)? {
            // Those before it belong to the same item.
            index = syntax::start_of_attributes(tokens, index);
            continue;
        }
        if let Some(length) = dead_length(&tokens[..index], &tokens[index..], features) {
            syntax::remove(tokens, index..index + length);
            continue;
        }
        let holds = |attribute: &Attribute| {
            attribute
                .arguments_of("cfg")
                .is_some_and(|condition| evaluate(condition, features) == Some(true))
        };
        if let Some(settled) = Attribute::leading(&tokens[index..]).filter(holds) {
            syntax::remove(tokens, index..index + settled.length());
            continue;
        }
        let before = &tokens[..index];
        let is_condition = conditions::is_condition(before);
        if syntax::exported_macro_name(before).is_some() {
            // Its features are its callers'.
        } else if is_condition || syntax::is_macro_text(before) {
            conditions::replace_features(&mut tokens[index].inner, features, is_condition)?;
        } else {
            resolve(&mut tokens[index].inner, features)?;
        }
        index += 1;
    }
    Ok(())
}

/// Makes a `cfg_attr` at `place` plain, if its condition is settled or it sets a module's path. For
/// the latter, the module is declared once for each outcome. Says whether it did.
fn unfold_attribute(tokens: &mut Vec<Token>, index: usize, features: &[String]) -> Result<bool> {
    let Some(attribute) = Attribute::leading(&tokens[index..]) else {
        return Ok(false);
    };
    let mut parts = syntax::split_at_commas(attribute.arguments_of("cfg_attr").unwrap_or_default());
    let (Some(condition), parts) = (parts.next(), Vec::from_iter(parts)) else {
        return Ok(false);
    };
    let (end, opening) = (
        index + attribute.length(),
        if attribute.is_inner { "#![" } else { "#[" },
    );
    let plain: String = parts
        .iter()
        .map(|part| format!("{opening}{}]", tokens::print(part).trim_start()))
        .collect();
    let parse = |text: &str| {
        let mut parsed = tokens::parse(&format!("{}{text}", tokens[index].space), None)?;
        parsed.pop();
        Ok(parsed)
    };
    let (range, unfolded) = match evaluate(condition, features) {
        Some(true) if !parts.is_empty() => (index..end, parse(&plain)?),
        Some(_) => {
            syntax::remove(tokens, index..end);
            return Ok(true);
        }
        None if parts.iter().any(|part| part[0].is("path")) => {
            let Some(last) = tokens[end..]
                .iter()
                .position(|token| token.is(";") || token.is("{"))
            else {
                return Ok(false);
            };
            let first = syntax::start_of_attributes(tokens, index);
            let (before, after, condition) = (
                &tokens[first..index],
                &tokens[end..=end + last],
                tokens::print(condition),
            );
            let (with, without) = (
                parse(&format!("#[cfg({condition})] {plain}"))?,
                parse(&format!("#[cfg(not({condition}))]"))?,
            );
            (
                index..end + last + 1,
                [&with, after, before, &without, after].concat(),
            )
        }
        None => return Ok(false),
    };
    tokens.splice(range, unfolded);
    Ok(true)
}

/// How many of `tokens` an attribute rules out: an item, or the rest of a module. A field or
/// an expression that is ruled out stays, which does no harm: rustc drops it.
fn dead_length(before: &[Token], tokens: &[Token], features: &[String]) -> Option<usize> {
    let rules_out = |attribute: &Attribute| match attribute.arguments_of("cfg") {
        Some(condition) => evaluate(condition, features) == Some(false),
        None => attribute.is("test"),
    };
    // An inner attribute stays, to rule out the module's name.
    let last = before
        .last_chunk::<3>()
        .and_then(|last| Attribute::leading(last));
    if last.is_some_and(|last| last.is_inner && rules_out(&last)) && tokens.len() > 1 {
        return Some(tokens.len() - 1);
    }
    let (mut start, mut is_dead) = (0, false);
    while let Some(attribute) =
        Attribute::leading(&tokens[start..]).filter(|attribute| !attribute.is_inner)
    {
        is_dead |= rules_out(&attribute);
        start += attribute.length();
    }
    is_dead.then(|| Some(start + syntax::item_length(&tokens[start..])?))?
}

#[cfg(test)]
mod tests {
    use crate::bundle::inline::tokens::{parse, print};

    fn resolved(source: &str) -> String {
        let mut tokens = parse(source, None).unwrap();
        super::resolve(&mut tokens, &["on".to_owned()]).unwrap();
        print(&tokens)
    }

    #[test]
    fn items_that_are_ruled_out_go_whole() {
        for item in [
            "#[cfg(test)] mod missing;",
            "#[inline] #[cfg(all(unix, test))] pub(crate) const fn f() -> [u8; 1] { [1] }",
            "#[cfg(any(test, feature = \"off\"))] use a::{b, c};",
            "#[cfg(not(feature = \"on\"))] const A: S = S { a: 1 };",
            "#[cfg(test)] impl Grid<{ 1 + 1 }> { fn f() {} }",
            "#[test] fn f() {}",
            "#[inline] #[cfg_attr(feature = \"on\", cfg(test))] fn f() {}",
            "#[cfg(test)] let a = S { a: 1 };",
            "#[cfg(test)] include!(\"missing.rs\");",
        ] {
            assert_eq!(resolved(&format!("use a; {item} use b;")), "use a; use b;");
        }
    }

    #[test]
    fn everything_else_stays() {
        for source in [
            "#[cfg(any(test, windows))] mod a;",
"cases! { #[test] fn f() {} if #[cfg(not(test))] {} } print!(\"{feature}\", feature = \"off\");",
            "struct S { #[cfg(test)] pub a: u8, b: u8 } fn f() {}",
            "fn f() { #[cfg(test)] unsafe { g() } h(); let feature = \"on\"; }",
        ] {
            assert_eq!(resolved(source), source);
        }
    }

    #[test]
    fn conditional_attributes_unfold() {
        for (source, unfolded) in [
            ("#![cfg_attr(not(test), a, b = 1)] #[cfg_attr(test, c)] fn f() {}", "#![a]#![b = 1] fn f() {}"),
            ("#[cfg(not(test))] fn f() {}", " fn f() {}"),
("mod a { #![cfg(test)] fn f() {} }", "mod a { #![cfg(test)] }"),
            (
                " #[a] #[cfg_attr(unix, path = \"u.rs\")] pub mod m;",
                " #[a] #[cfg(unix)] #[path = \"u.rs\"] pub mod m; #[a] #[cfg(not(unix))] pub mod m;",
            ),
        ] {
            assert_eq!(resolved(source), unfolded);
        }
    }

    #[test]
    fn a_feature_that_a_macro_is_told_is_refused() {
        let mut tokens = parse(
            "\nmacro_rules! has { ($f:literal) => { cfg!(feature = $f) } }",
            Some("a.rs"),
        )
        .unwrap();
        assert_eq!(super::resolve(&mut tokens, &[]), Ok(()));
        assert!(super::resolve(&mut tokens, &["on".to_owned()])
            .unwrap_err()
            .0
            .starts_with("a.rs:2: cannot inline"));
    }

    #[test]
    fn features_become_constants() {
        assert_eq!(
            resolved(
                "#[cfg(all(unix, feature = \"on\"))] const A: bool = cfg!(feature = \"off\");"
            ),
            "#[cfg(all(unix, all()))] const A: bool = cfg!(any());"
        );
    }
}
