//! Settles the conditions that only Cargo knows, `test` and features, and drops the items that they
//! rule out. Conditions on the target stay, for the judge's compiler to decide.

use super::leading_attribute;
use crate::base::tokens::{Kind, Token};

/// Items that end at their `;`, whatever braces come before it.
const ENDS_AT_SEMICOLON: [&str; 4] = ["use", "const", "static", "type"];
const ENDS_AT_BRACES: [&str; 8] = [
    "mod",
    "fn",
    "impl",
    "trait",
    "struct",
    "enum",
    "macro_rules",
    "extern",
];

pub fn resolve(tokens: &mut Vec<Token>, features: &[String]) {
    let mut place = 0;
    while place < tokens.len() {
        if let Some(length) = dead_item_length(&tokens[place..], features) {
            let first = tokens.drain(place..place + length).next();
            // What follows moves up to where the item stood, unless it brings a comment.
            let next = &mut tokens[place];
            if next.kind != Kind::End && next.space.trim().is_empty() {
                let space = first
                    .map(|token| token.space)
                    .filter(|space| space.trim().is_empty());
                next.space = space.unwrap_or(next.space.clone());
            }
            continue;
        }
        let is_condition = match &tokens[..place] {
            [.., name] if name.is("cfg") || name.is("cfg_attr") => true,
            [.., name, bang] => name.is("cfg") && bang.is("!"),
            _ => false,
        };
        if is_condition {
            replace_features(&mut tokens[place].inner, features);
        }
        resolve(&mut tokens[place].inner, features);
        place += 1;
    }
}

/// The number of tokens in the item that starts `tokens`, if its attributes rule it out. A field or
/// a statement that is ruled out stays, which does no harm: rustc drops it.
fn dead_item_length(tokens: &[Token], features: &[String]) -> Option<usize> {
    let (mut start, mut is_dead) = (0, false);
    while let Some(attribute) = leading_attribute(&tokens[start..]) {
        is_dead |= match attribute {
            [name, _end] => name.is("test"),
            [name, condition, _end] if name.is("cfg") => {
                evaluate(&condition.inner, features) == Some(false)
            }
            _ => false,
        };
        start += 2;
    }
    is_dead.then(|| Some(start + item_length(&tokens[start..])?))?
}

fn item_length(tokens: &[Token]) -> Option<usize> {
    let is_qualifier =
        |token: &&Token| ["pub", "(", "unsafe", "async"].contains(&token.text.as_str());
    let mut words = tokens
        .iter()
        .skip_while(is_qualifier)
        .map(|token| token.text.as_str());
    let ends_at_braces = match (words.next()?, words.next()?) {
        ("const", "{") => return None,
        ("const", "fn" | "unsafe" | "async" | "extern") => true,
        (keyword, _) if ENDS_AT_SEMICOLON.contains(&keyword) => false,
        (keyword, _) if ENDS_AT_BRACES.contains(&keyword) => true,
        _ => return None,
    };
    // Braces before `>` or `,` are a const argument, as in `impl Grid<{ N + 1 }>`.
    let last = tokens.windows(2).position(|pair| {
        pair[0].is(";") || ends_at_braces && pair[0].is("{") && !pair[1].is(">") && !pair[1].is(",")
    });
    Some(last? + 1)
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
    let operands = rest
        .first()?
        .inner
        .split(|token| token.is(",") || token.kind == Kind::End);
    let operands = operands.filter(|operand| !operand.is_empty());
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
            let name = name.plain_string()?;
            Some(features.iter().any(|feature| feature == name))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::base::tokens::{parse, print};

    fn resolved(source: &str) -> String {
        let mut tokens = parse(source).unwrap();
        super::resolve(&mut tokens, &["on".to_owned()]);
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
        ] {
            assert_eq!(resolved(&format!("use a; {item} use b;")), "use a; use b;");
        }
    }

    #[test]
    fn everything_else_stays() {
        for source in [
            "#[cfg(not(test))] fn f() {}",
            "#[cfg(any(test, windows))] mod a;",
            "struct S { #[cfg(test)] pub a: u8, b: u8 } fn f() {}",
            "fn f() { #[cfg(test)] unsafe { g() } h(); let feature = \"on\"; }",
        ] {
            assert_eq!(resolved(source), source);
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
