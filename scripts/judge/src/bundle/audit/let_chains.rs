//! Rewrites let chains, which only edition 2024 has, so that rustc can compile a crate in an older one too.
//!
//! ```text
//! if let Some(x) = a && x > 0 { b } else { c }       becomes, with `_` for an unknown condition,
//! if _ { if let Some(x) = a { if x > 0 { b } else { loop {} } } else { loop {} } } else { c }
//! ```
//!
//! The result is never run. It only has to compile, and to make the same calls.

use crate::bundle::inline::tokens::Token;

/// With a constant, rustc would leave the chain's `else` out of the program.
const UNKNOWN_CONDITION: &str = "::std::hint::black_box(true)";

/// Changes the text of `tokens`, so that they print with no let chain. Returns whether they had any.
pub fn unchain(tokens: &mut [Token]) -> bool {
    let mut has_changed = false;
    for index in 0..tokens.len() {
        has_changed |= unchain(&mut tokens[index].inner);
        let Some((links, block)) = chain(&tokens[index..]) else {
            continue;
        };
        let tokens = &mut tokens[index..];
        tokens[0].text += &format!(" {UNKNOWN_CONDITION} {{ if ");
        for &link in &links {
            tokens[link].text = " { if ".to_owned();
            tokens[link + 1].text.clear();
        }
        if let Some(end) = tokens[block].inner.last_mut() {
            end.text += &" else { loop {} } }".repeat(links.len() + 1);
        }
        has_changed = true;
    }
    has_changed
}

/// If `tokens` start with an `if` or a `while` that has a let chain, the index of each `&&` and of the block.
fn chain(tokens: &[Token]) -> Option<(Vec<usize>, usize)> {
    if !tokens[0].is("if") && !tokens[0].is("while") {
        return None;
    }
    let (mut links, mut has_let, mut is_in_pattern) = (Vec::new(), false, false);
    for (index, window) in (1..).zip(tokens.windows(3)) {
        let [before, token, after] = [0, 1, 2].map(|place| window[place].text.as_str());
        match (before, token, after) {
            (_, "let", _) => (has_let, is_in_pattern) = (true, true),
            // That was the guard of a match arm.
            (_, "=", ">") => break,
            (before, "=", _) if before != "." => is_in_pattern = false,
            _ if is_in_pattern => {}
            (before, "&", "&") if !["=", "&"].contains(&before) => links.push(index),
            (_, "{", _) => return (has_let && !links.is_empty()).then_some((links, index)),
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::inline::tokens::{parse, print};

    fn unchained(source: &str) -> Option<String> {
        let mut tokens = parse(source, None).unwrap();
        unchain(&mut tokens).then(|| {
            let text = print(&tokens).replace(UNKNOWN_CONDITION, "_");
            text.split_whitespace().collect::<Vec<_>>().join(" ")
        })
    }

    #[test]
    fn each_link_becomes_an_if_of_its_own() {
        assert_eq!(
            unchained("{ while a && let P { b: 0..=1 } = &&c { d } e }").unwrap(),
            "{ while _ { if a { if let P { b: 0..=1 } = &&c { d } else { loop {} } } else { loop {} } } e }"
        );
    }

    #[test]
    fn other_conditions_stay() {
        for source in [
            "if a && b { let c = d && e; }",
            "if let &&a = b { }",
            "_ if let a = b && c => { }",
        ] {
            assert_eq!(unchained(source), None, "{source}");
        }
    }
}
