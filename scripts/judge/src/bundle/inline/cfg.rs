//! Resolves the conditions that only Cargo knows, and drops the items that they rule out. Conditions
//! on the target stay, for the judge's compiler to decide.

use super::conditions::{self, evaluate};
use super::edit;
use super::syntax::{self, Attribute};
use super::tokens::{self, Token};

/// `options` are those that Cargo sets for the crate, such as `feature="std"`.
pub fn resolve(tokens: &mut Vec<Token>, options: &[String]) {
    edit::in_parts(tokens, |part| resolve_part(part, options));
    // An inner attribute that rules out its module stays, to rule out the module's name.
    let ruling =
        syntax::inner_attributes(tokens).find(|(_, attribute)| rules_out(attribute, options));
    let rest = ruling.map(|(index, attribute)| index + attribute.length()..tokens.len() - 1);
    if let Some(rest) = rest.filter(|rest| !rest.is_empty()) {
        edit::remove_item(tokens, rest);
    }
}

fn resolve_part(tokens: &mut Vec<Token>, options: &[String]) {
    let mut index = 0;
    while index < tokens.len() {
        if unfold_attribute(tokens, index, options).is_some() {
            // The attributes before this one belong to the same item, so they are looked at again.
            index = syntax::start_of_attributes(tokens, index);
            continue;
        }
        if let Some(length) = dead_length(&tokens[index..], options) {
            edit::remove_item(tokens, index..index + length);
            continue;
        }
        let value = |attribute: &Attribute| evaluate(attribute.arguments_of("cfg")?, options);
        let holds = |attribute: &Attribute| value(attribute) == Some(true);
        if let Some(settled) = Attribute::leading(&tokens[index..]).filter(holds) {
            edit::remove(tokens, index..index + settled.length());
            continue;
        }
        simplify_attribute(&mut tokens[index..], options);
        let before = &tokens[..index];
        let is_condition = conditions::is_condition(before);
        if syntax::macro_name(before).is_some() {
            // A macro's rules see the options of its callers, which are resolved later.
        } else if is_condition || syntax::is_macro_text(before) {
            conditions::replace_options(&mut tokens[index].inner, options, is_condition);
        } else {
            resolve(&mut tokens[index].inner, options);
        }
        index += 1;
    }
}

/// If `tokens` start with a `cfg` that depends on the target, takes out its parts that do not.
fn simplify_attribute(tokens: &mut [Token], options: &[String]) -> Option<()> {
    let attribute = Attribute::leading(tokens)?;
    let condition = syntax::split_at_commas(attribute.arguments_of("cfg")?).next()?;
    let is_open = evaluate(condition, options).is_none() && !syntax::has_word(condition, "$");
    let source = is_open.then(|| format!("({})", conditions::simplified(condition, options)))?;
    edit::replace(&mut tokens[attribute.length() - 1].inner, 1..2, &source);
    Some(())
}

/// Makes a `cfg_attr` at `index` plain, if its condition is known or it sets a module's path. In the
/// second case, the module is declared once for each outcome. Returns `None` if nothing changes.
fn unfold_attribute(tokens: &mut Vec<Token>, index: usize, options: &[String]) -> Option<()> {
    let attribute = Attribute::leading(&tokens[index..])?;
    let mut parts = syntax::split_at_commas(attribute.arguments_of("cfg_attr")?);
    let (condition, parts) = (parts.next()?, parts.collect::<Vec<_>>());
    let end = index + attribute.length();
    let opening = if attribute.is_inner { "#![" } else { "#[" };
    let as_attribute = |part: &&[Token]| format!("{opening}{}]", tokens::print(part).trim_start());
    let plain: String = parts.iter().map(as_attribute).collect();
    match evaluate(condition, options) {
        Some(true) if !parts.is_empty() => edit::replace(tokens, index..end, &plain),
        Some(_) => edit::remove(tokens, index..end),
        None if parts.iter().any(|part| part[0].is("path")) => {
            let last = end
                + tokens[end..]
                    .iter()
                    .position(|token| token.is(";") || token.is("{"))?;
            let before = &tokens[syntax::start_of_attributes(tokens, index)..index];
            let (item, space) = (&tokens[end..=last], &tokens[index].space);
            let condition = tokens::print(condition);
            let with = tokens::generated(space, &format!("#[cfg({condition})] {plain}"));
            let without = tokens::generated(space, &format!("#[cfg(not({condition}))]"));
            let both = [&with, item, before, &without, item].concat();
            tokens.splice(index..=last, both);
        }
        None => return None,
    }
    Some(())
}

/// The length of the item that starts `tokens`, if an attribute rules it out. A field or an
/// expression that is ruled out stays, which does no harm: rustc drops it.
fn dead_length(tokens: &[Token], options: &[String]) -> Option<usize> {
    let (mut start, mut is_dead) = (0, false);
    while let Some(attribute) =
        Attribute::leading(&tokens[start..]).filter(|attribute| !attribute.is_inner)
    {
        is_dead |= rules_out(&attribute, options);
        start += attribute.length();
    }
    is_dead.then(|| Some(start + syntax::item_length(&tokens[start..])?))?
}

fn rules_out(attribute: &Attribute, options: &[String]) -> bool {
    match attribute.arguments_of("cfg") {
        Some(condition) => evaluate(condition, options) == Some(false),
        None => attribute.is("test"),
    }
}

#[cfg(test)]
mod tests {
    use crate::bundle::inline::tokens::{parse, print};

    fn resolved(source: &str) -> String {
        let mut tokens = parse(source, None).unwrap();
        let options = [r#"feature="on""#, "modern", r#"speed="high""#];
        super::resolve(&mut tokens, &options.map(String::from));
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
            "/// Text.\n#[cfg(doc)] a::b! { c }",
            "#[cfg(not(all(modern, speed = \"high\")))] extern \"C\" fn f() {}",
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
            "#[cfg(any(unix, windows))] mod a;",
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
("#[cfg(all(not(any(unix, test)), modern))] mod a;", "#[cfg(not(unix))] mod a;"),
            ("mod a { #![cfg(test)] fn f() {} }", "mod a { #![cfg(test)] }"),
            ("mod a { #![cfg(feature = \"off\")] fn f() {} }", "mod a { #![cfg(any())] }"),
            (
                " #[a] #[cfg_attr(unix, path = \"u.rs\")] pub mod m;",
                " #[a] #[cfg(unix)] #[path = \"u.rs\"] pub mod m; #[a] #[cfg(not(unix))] pub mod m;",
            ),
        ] {
            assert_eq!(resolved(source), unfolded);
        }
    }

    #[test]
    fn options_become_constants() {
        for (source, settled) in [
            (r#"all(unix, feature = "on")"#, "all(unix, all())"),
            (r#"feature = "off""#, "any()"),
            (
                r#"any(modern, ancient, speed = "low")"#,
                r#"any(all(), ancient, speed = "low")"#,
            ),
        ] {
            assert_eq!(
                resolved(&format!("cfg!({source})")),
                format!("cfg!({settled})")
            );
        }
    }

    #[test]
    fn a_long_file_is_settled_like_a_short_one() {
        let pair = "#[cfg(test)] const A: S = S {}; #[cfg(modern)] fn f() {} ";
        let settled = resolved(&pair.repeat(1000));
        assert_eq!(settled.replace(' ', ""), "fnf(){}".repeat(1000));
        let module = format!("#![cfg(test)] {}", "fn f() {} ".repeat(1000));
        assert_eq!(resolved(&module), "#![cfg(test)] ");
    }
}
