//! Takes a sixth off the size of formatted code, and leaves it readable. A tab stands for four spaces,
//! an attribute shares its item's line, what is short is not wrapped, and no line is empty.

use super::layout::STEP;
use super::syntax;
use super::tokens::{self, Token};

/// The most bytes that brackets may hold, to be put on one line.
const MAX_JOINED: usize = 140;

pub fn condense(library: &mut [Token]) {
    condense_list(library, false);
}

fn condense_list(tokens: &mut [Token], is_macro_text: bool) {
    for index in 0..tokens.len() {
        let before = &tokens[..index];
        let follows_attribute =
            matches!(before, [.., hash, group] if hash.is("#") && group.is("["));
        let holds_macro_text = is_macro_text || syntax::is_macro_text(before);
        let token = &mut tokens[index];
        if follows_attribute && is_bare_break(token) {
            token.space = " ".to_owned();
        } else if let Some((lines, start)) = token.space.rsplit_once('\n') {
            token.space = format!("{}\n{}", lines.trim_end(), start.replace(STEP, "\t"));
        }
        condense_list(&mut token.inner, holds_macro_text);
        if !holds_macro_text && fits_one_line(&token.inner) {
            join_lines(token);
        }
    }
}

/// Whether a wrapped list is short.
fn fits_one_line(list: &[Token]) -> bool {
    list.len() > 1
        && list.iter().any(is_bare_break)
        && list
            .iter()
            .all(|token| token.space.trim().is_empty() && is_one_line(&token.inner))
        && tokens::print(list).len() <= MAX_JOINED
}

fn join_lines(group: &mut Token) {
    let (is_braces, list) = (group.is("{"), &mut group.inner);
    // In parentheses, a last comma may be what makes a tuple.
    if list[list.len() - 2].is(",") && is_braces {
        list.remove(list.len() - 2);
    }
    let last = list.len() - 1;
    for (index, token) in list
        .iter_mut()
        .enumerate()
        .filter(|(_, it)| is_bare_break(it))
    {
        let is_edge = index == 0 || index == last;
        token.space = if is_edge && !is_braces { "" } else { " " }.to_owned();
    }
}

/// Whether a line break, and no comment, comes before `token`.
fn is_bare_break(token: &Token) -> bool {
    token.space.contains('\n') && token.space.trim().is_empty()
}

fn is_one_line(tokens: &[Token]) -> bool {
    tokens
        .iter()
        .all(|token| !token.space.contains('\n') && is_one_line(&token.inner))
}

#[cfg(test)]
mod tests {
    use crate::bundle::inline::tokens::{parse, print};

    fn condensed(source: &str) -> String {
        let mut tokens = parse(source, None).unwrap();
        super::condense(&mut tokens);
        print(&tokens)
    }

    #[test]
    fn short_lists_are_joined_and_the_rest_is_indented_with_tabs() {
        let long = "g".repeat(super::MAX_JOINED);
        let source = format!("#[inline]\nfn f(\n    a: u8,\n    b: u8,\n) {{\n    if a > b {{\n        e();\n        return;\n    }}\n\n    {long}();\n    h(\"\n    \");\n}}");
        let result = format!("#[inline] fn f(a: u8, b: u8,) {{\n\tif a > b {{ e(); return; }}\n\t{long}();\n\th(\"\n    \");\n}}");
        assert_eq!(condensed(&source), result);
    }

    #[test]
    fn no_tuple_macro_or_notice_changes() {
        assert_eq!(condensed("(\na,\n)"), "(a,)");
        assert_eq!(condensed("S {\na,\n}"), "S { a }");
        for kept in ["m!(\na,\nb,\n)", "{\n// Licence.\na\n}"] {
            assert_eq!(condensed(kept), kept);
        }
    }
}
