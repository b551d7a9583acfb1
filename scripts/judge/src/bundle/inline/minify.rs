//! Takes out the white space that rustc does not need.

use super::syntax;
use super::tokens::{Token, TokenKind};

/// A line is broken at the first end of a statement after this many bytes, since some editors and
/// forms choke on one long line.
const LINE_LENGTH: usize = 500;

/// Two marks that would read as one token, or as the start of a comment, with no space between them.
const JOINED_MARKS: [&str; 25] = [
    "&&", "||", "<<", ">>", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
    "..", ".=", "::", "->", "<-", "=>", "//", "/*", "##",
];

pub fn minify(libraries: &mut [Token]) {
    let mut minifier = Minifier {
        stringifies: syntax::has_word(libraries, "stringify"),
        previous: "\n".to_owned(),
        column: 0,
    };
    // The modules' headers stay as they are, so that each library can still be found.
    for module in libraries {
        minifier.shrink(&mut module.inner, false);
        minifier.column = 0;
    }
}

struct Minifier {
    /// Whether a macro may turn its input into text, in which the spaces show.
    stringifies: bool,
    /// The text of the token before.
    previous: String,
    column: usize,
}

impl Minifier {
    fn shrink(&mut self, tokens: &mut [Token], keeps_gaps: bool) {
        for index in 0..tokens.len() {
            let inner_keeps_gaps =
                keeps_gaps || self.stringifies && syntax::is_macro_text(&tokens[..index]);
            let token = &mut tokens[index];
            let is_notice = !token.space.trim().is_empty();
            if !token.space.is_empty() && !is_notice {
                token.space = self.gap_before(token, keeps_gaps).to_owned();
            }
            self.column = if token.space.contains('\n') {
                token.text.len()
            } else {
                self.column + token.space.len() + token.text.len()
            };
            self.previous.clone_from(&token.text);
            self.shrink(&mut token.inner, inner_keeps_gaps);
        }
    }

    fn gap_before(&self, token: &Token, keeps_gaps: bool) -> &'static str {
        if self.column > LINE_LENGTH && [";", "}"].contains(&self.previous.as_str()) {
            "\n"
        } else if keeps_gaps || would_join(&self.previous, token) {
            " "
        } else {
            ""
        }
    }
}

fn would_join(previous: &str, next: &Token) -> bool {
    let is_wordy = |c: char| c.is_alphanumeric() || ['_', '"', '\''].contains(&c);
    let (Some(last), Some(first)) = (previous.chars().last(), next.text.chars().next()) else {
        return false;
    };
    // A word before `#` is a reserved prefix, and a point beside a digit can be part of a number.
    let is_raw_literal = previous.len() > 1 && last == '#';
    (is_wordy(last) || is_raw_literal) && (is_wordy(first) || first == '#')
        || last == '#' && next.kind == TokenKind::Quoted
        || previous.starts_with(|c: char| c.is_ascii_digit()) && first == '.'
        || last == '.' && is_wordy(first)
        || JOINED_MARKS.contains(&format!("{last}{first}").as_str())
}

#[cfg(test)]
mod tests {
    use crate::bundle::inline::tokens::{parse, print};

    fn minified(body: &str) -> String {
        let mut module = parse(&format!("{{{body}}}"), None).unwrap();
        super::minify(&mut module);
        print(&module[0].inner)
            .strip_suffix('}')
            .unwrap()
            .to_owned()
    }

    #[test]
    fn only_the_spaces_that_part_tokens_stay() {
        let source = "\n fn f<'a>(x: &'a mut u8) -> &str {\n    \" a \" }";
        assert_eq!(minified(source), "fn f<'a>(x:&'a mut u8)->&str{\" a \"}");
        for kept in [
            "a& &b",
            "a< -1",
            "a/ *b",
            "x:Vec<u8> =y",
            "1. as f32",
            "0 ..1",
            "a: ::b",
            "b \"x\"",
            "r#\"x\"# as",
            "else #[a]",
            "1.. =>",
        ] {
            assert_eq!(minified(kept), kept);
        }
    }

    #[test]
    fn text_that_a_macro_could_print_keeps_its_spaces() {
        assert_eq!(minified("m!(a + b) ;"), "m!(a+b);");
        assert_eq!(minified("m!(a +\n b) ; stringify"), "m!(a + b);stringify");
    }
}
