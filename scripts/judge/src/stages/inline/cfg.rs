//! Settles the conditions that only Cargo knows, `test` and features, and drops the items that they
//! rule out. Conditions on the target stay, for the judge's compiler to decide.

use super::syntax::{self, Attribute};
use crate::base::error::Result;
use crate::base::tokens::{self, Token};

pub fn resolve(tokens: &mut Vec<Token>, features: &[String]) -> Result {
    let mut place = 0;
    while place < tokens.len() {
        if unfold_attribute(tokens, place, features)? {
            // Those before it belong to the same item.
            place = syntax::attributes_of(tokens, place)
                .first()
                .map_or(place, |&(first, _)| first);
            continue;
        }
        if let Some(length) = dead_length(&tokens[..place], &tokens[place..], features) {
            syntax::remove(tokens, place..place + length);
            continue;
        }
        let holds = |attribute: &Attribute| {
            attribute
                .arguments_of("cfg")
                .is_some_and(|condition| evaluate(condition, features) == Some(true))
        };
        if let Some(settled) = Attribute::leading(&tokens[place..]).filter(holds) {
            syntax::remove(tokens, place..place + settled.length());
            continue;
        }
        let is_condition = match &tokens[..place] {
            [.., name] if name.is("cfg") || name.is("cfg_attr") => true,
            before => syntax::is_call_of("cfg", before),
        };
        if is_condition {
            replace_features(&mut tokens[place].inner, features);
        }
        resolve(&mut tokens[place].inner, features)?;
        place += 1;
    }
    Ok(())
}

/// Makes a `cfg_attr` at `place` plain, if its condition is settled or it sets a module's path. For
/// the latter, the module is declared once for each outcome. Says whether it did.
fn unfold_attribute(tokens: &mut Vec<Token>, place: usize, features: &[String]) -> Result<bool> {
    let Some(attribute) = Attribute::leading(&tokens[place..]) else {
        return Ok(false);
    };
    let mut parts = syntax::split_at_commas(attribute.arguments_of("cfg_attr").unwrap_or_default());
    let (Some(condition), parts) = (parts.next(), Vec::from_iter(parts)) else {
        return Ok(false);
    };
    // A macro's repetition has commas of its own.
    if parts
        .iter()
        .any(|part| part.iter().any(|token| token.is("$")))
    {
        return Ok(false);
    }
    let (end, opening) = (
        place + attribute.length(),
        if attribute.is_inner { "#![" } else { "#[" },
    );
    let plain: String = parts
        .iter()
        .map(|part| format!("{opening}{}]", tokens::print(part).trim_start()))
        .collect();
    let parse = |text: &str| {
        let mut parsed = tokens::parse(&format!("{}{text}", tokens[place].space), None)?;
        parsed.pop();
        Ok(parsed)
    };
    let (range, unfolded) = match evaluate(condition, features) {
        Some(true) if !parts.is_empty() => (place..end, parse(&plain)?),
        Some(_) => {
            syntax::remove(tokens, place..end);
            return Ok(true);
        }
        None if parts.iter().any(|part| part[0].is("path")) => {
            let Some(last) = tokens[end..]
                .iter()
                .position(|token| token.is(";") || token.is("{"))
            else {
                return Ok(false);
            };
            let first = syntax::attributes_of(tokens, place)
                .first()
                .map_or(place, |&(first, _)| first);
            let (before, after, condition) = (
                &tokens[first..place],
                &tokens[end..=end + last],
                tokens::print(condition),
            );
            let (with, without) = (
                parse(&format!("#[cfg({condition})] {plain}"))?,
                parse(&format!("#[cfg(not({condition}))]"))?,
            );
            (
                place..end + last + 1,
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

/// The value of a condition, or `None` if it depends on the target.
fn evaluate(condition: &[Token], features: &[String]) -> Option<bool> {
    if let Some(enabled) = leading_feature(condition, features) {
        return Some(enabled);
    }
    let (operator, rest) = condition.split_first()?;
    if operator.is("test") {
        return Some(false);
    }
    let operands = syntax::split_at_commas(&rest.first()?.inner);
    let values: Vec<Option<bool>> = operands
        .map(|operand| evaluate(operand, features))
        .collect();
    let decisive = match operator.text.as_str() {
        "not" => return values.first()?.map(|value| !value),
        "all" => false,
        "any" => true,
        _ => return None,
    };
    match values.contains(&Some(decisive)) {
        true => Some(decisive),
        false => (!values.contains(&None)).then_some(!decisive),
    }
}

/// Replaces each `feature = "x"` by `all()`, which is true, or `any()`, which is false.
fn replace_features(condition: &mut Vec<Token>, features: &[String]) {
    let mut place = 0;
    while place < condition.len() {
        if let Some(enabled) = leading_feature(&condition[place..], features) {
            condition[place].text = if enabled { "all()" } else { "any()" }.to_owned();
            condition.drain(place + 1..place + 3);
        }
        replace_features(&mut condition[place].inner, features);
        place += 1;
    }
}

/// Whether the feature is on, if `tokens` starts with `feature = "x"`.
fn leading_feature(tokens: &[Token], features: &[String]) -> Option<bool> {
    match tokens {
        [key, equals, name, ..] if key.is("feature") && equals.is("=") => {
            Some(features.contains(&name.string_value()?))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::base::tokens::{parse, print};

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
    fn features_become_constants() {
        assert_eq!(
            resolved(
                "#[cfg(all(unix, feature = \"on\"))] const A: bool = cfg!(feature = \"off\");"
            ),
            "#[cfg(all(unix, all()))] const A: bool = cfg!(any());"
        );
    }
}
