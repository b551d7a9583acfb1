//! The pieces of a macro's input that variables such as `$type:ty` capture.
//!
//! No fragment is parsed. It ends at the first token that cannot continue it.

use crate::bundle::inline::syntax;
use crate::bundle::inline::tokens::{Token, TokenKind};
use crate::bundle::shake::items;

/// The operators that rustc reads as one token, and the lexer as several. Longer ones come first.
const OPERATORS: [&str; 23] = [
    "<<=", ">>=", "..=", "...", "&&", "||", "<<", ">>", "==", "!=", "<=", ">=", "+=", "-=", "*=",
    "/=", "%=", "^=", "&=", "|=", "..", "->", "=>",
];

/// An operand follows each of these words.
const PREFIXES: [&str; 20] = [
    "as", "async", "break", "const", "dyn", "else", "extern", "fn", "for", "if", "impl", "in",
    "let", "loop", "match", "move", "mut", "ref", "unsafe", "while",
];

/// Takes a fragment of `kind` from the start of `input`. Returns its tokens as a rule passes them on,
/// and how many of the input's they are.
pub fn capture(kind: &str, input: &[Token]) -> Option<(Vec<Token>, usize)> {
    let length = length(kind, input)?;
    let mut tokens = input[..length].to_vec();
    // As in rustc, the next macro sees most fragments as one token, and cannot look inside them.
    if length > 0 && !["ident", "lifetime", "tt"].contains(&kind) {
        let space = std::mem::take(&mut tokens[0].space);
        tokens.push(Token::end());
        tokens = vec![Token::group(&space, &format!("${kind}"), tokens)];
    }
    Some((tokens, length))
}

/// Replaces each fragment in a list, but in none of its brackets, by the tokens that it holds.
pub fn open(list: Vec<Token>) -> Vec<Token> {
    let (mut opened, mut rest) = (Vec::new(), list.into_iter().peekable());
    while let Some(token) = rest.next() {
        let Some(kind) = kind_of(&token).map(str::to_owned) else {
            opened.push(token);
            continue;
        };
        let mut inner = open(token.inner);
        inner.pop();
        let needs_parentheses = match kind.as_str() {
            "expr" | "expr_2021" => {
                !is_operand(&inner) && !is_whole_expression(&opened, rest.peek())
            }
            // In `a as u8 < b`, the type would seem to have arguments.
            "ty" => rest.peek().is_some_and(|next| next.is("<")),
            _ => false,
        };
        if needs_parentheses {
            inner.push(Token {
                text: ")".to_owned(),
                ..Token::end()
            });
            inner = vec![Token::group("", "(", inner)];
        }
        inner[0].space = token.space;
        opened.append(&mut inner);
    }
    opened
}

/// Like [`open`], at any depth.
pub fn open_all(list: Vec<Token>) -> Vec<Token> {
    let opened = open(list).into_iter();
    opened
        .map(|token| Token {
            inner: open_all(token.inner),
            ..token
        })
        .collect()
}

fn kind_of(token: &Token) -> Option<&str> {
    token
        .text
        .strip_prefix('$')
        .filter(|_| token.kind == TokenKind::Group)
}

/// Whether an expression has no operator that one beside it could take an operand from.
fn is_operand(expression: &[Token]) -> bool {
    expression
        .iter()
        .enumerate()
        .all(|(index, token)| match token.text.as_str() {
            "!" => syntax::is_macro_text(&expression[..=index]),
            "." => !expression[index..].get(1).is_some_and(|next| next.is(".")),
            "::" => true,
            word => token.kind != TokenKind::Punctuation && !PREFIXES.contains(&word),
        })
}

fn is_whole_expression(before: &[Token], next: Option<&Token>) -> bool {
    let starts = match before {
        [.., operator, equals] if equals.is("=") && equals.space.is_empty() => {
            operator.kind != TokenKind::Punctuation
        }
        [.., last] => [",", ";", "=", ":"].contains(&last.text.as_str()),
        [] => true,
    };
    starts && next.is_none_or(|next| next.kind == TokenKind::End || next.is(",") || next.is(";"))
}

fn length(kind: &str, input: &[Token]) -> Option<usize> {
    let first = input.first().filter(|first| first.kind != TokenKind::End);
    if kind == "vis" && first.is_none_or(|first| !first.is("$vis")) {
        let is_restricted = input.get(1).is_some_and(|next| next.is("("));
        return Some(
            first
                .filter(|first| first.is("pub"))
                .map_or(0, |_| 1 + usize::from(is_restricted)),
        );
    }
    let (first, text) = (first?, first?.text.as_str());
    let is_word = first.kind == TokenKind::Word;
    let is_literal =
        first.kind == TokenKind::Quoted || is_number(first) || ["true", "false"].contains(&text);
    let starts_with = |marks: &[&str]| marks.contains(&text);

    match (kind, kind_of(first)) {
        ("tt", _) => Some(token_length(input)),
        ("ty", Some("expr" | "literal")) | ("expr" | "expr_2021", Some("ty")) => None,
        ("ident" | "lifetime", Some(_)) => None,
        ("literal" | "block" | "item" | "vis", Some(given)) => (given == kind).then_some(1),
        ("ident", _) => {
            (is_word && !is_number(first) && !text.starts_with('\'') && text != "_").then_some(1)
        }
        ("lifetime", _) => (is_word && text.starts_with('\'')).then_some(1),
        ("literal", _) if text == "-" => Some(1 + length(kind, &input[1..])?),
        ("literal", _) => is_literal.then(|| token_length(input)),
        ("block", _) => (text == "{").then_some(1),
        ("item", _) => {
            let attributes = items::attributes_length(input);
            let rest = &input[attributes..];
            Some(
                attributes
                    + syntax::item_length(rest).or(rest.first()?.is("$item").then_some(1))?,
            )
        }
        _ if first.kind == TokenKind::Punctuation
            && !starts_with(&["::", "&", "*", "!", "<", "-", "|", "."]) =>
        {
            None
        }
        ("ty" | "path", _) if is_literal || starts_with(&["{", "-", "|", "."]) => None,
        ("ty" | "path", _) => scan(input, true, &["=", "|", ":", "as", "where", "{", "for"]),
        ("pat" | "pat_param", _) => scan(input, false, &["=", "if", "in"]),
        _ => scan(input, false, &[]),
    }
}

/// The length of a type or an expression. After an operand, each of `ends` ends it.
fn scan(input: &[Token], is_type: bool, ends: &[&str]) -> Option<usize> {
    let (mut index, mut angles, mut in_parameters, mut has_operand) = (0, 0, false, false);
    while let Some(token) = input
        .get(index)
        .filter(|token| token.kind != TokenKind::End)
    {
        let (text, operator) = (token.text.as_str(), operator(&input[index..]));
        let is_atom = token.kind != TokenKind::Punctuation && !["(", "[", "{"].contains(&text);
        if angles == 0 && !in_parameters {
            let starts_another = is_atom && !["as", "else", "in"].contains(&text)
                || is_type && ["[", "&", "*"].contains(&text);
            let is_closing = is_type && text == ">";
            if [",", ";"].contains(&text)
                || operator == Some("=>")
                || is_closing
                || has_operand && (starts_another || ends.contains(&text))
            {
                break;
            }
        }
        let opens_angle = is_type || angles > 0 || !has_operand;
        index += match text {
            "<" if opens_angle => {
                angles += 1;
                1
            }
            ">" if angles > 0 => {
                angles -= 1;
                1
            }
            "|" if in_parameters || !has_operand => {
                in_parameters = !in_parameters;
                1
            }
            _ => token_length(&input[index..]),
        };
        has_operand = match token.kind {
            TokenKind::Punctuation => text == "?" || text == ">" && opens_angle,
            _ => {
                !PREFIXES.contains(&text)
                    && (token.kind != TokenKind::Word || !text.starts_with('\''))
            }
        };
    }
    (index > 0).then_some(index)
}

/// How many of the lexer's tokens make rustc's first.
fn token_length(input: &[Token]) -> usize {
    let touches = |index: usize| input.get(index).filter(|token| token.space.is_empty());
    if !is_number(&input[0]) {
        return operator(input).map_or(1, str::len);
    }
    let mut length = 1;
    for (mark, follows) in [(".", ""), ("-", "e"), ("+", "e")] {
        let is_joined = input[length - 1].text.ends_with(follows)
            && touches(length).is_some_and(|token| token.is(mark));
        length += 2 * usize::from(is_joined && touches(length + 1).is_some_and(is_number));
    }
    length
}

fn operator(input: &[Token]) -> Option<&'static str> {
    let touching = input
        .iter()
        .skip(1)
        .take_while(|token| token.space.is_empty() && token.kind == TokenKind::Punctuation);
    let marks: String = input[..1]
        .iter()
        .chain(touching.take(2))
        .map(|token| token.text.as_str())
        .collect();
    OPERATORS
        .into_iter()
        .find(|operator| marks.starts_with(operator))
}

fn is_number(token: &Token) -> bool {
    token.text.starts_with(|first: char| first.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use crate::bundle::inline::tokens::{parse, print};

    #[test]
    fn a_fragment_ends_where_rustc_ends_it() {
        for (kind, fragment, rest) in [
            ("ty", "u8", " u16"),
            ("ty", "&'a mut Vec<Vec<(A, B)>>", " = x"),
            ("ty", "<T as Tr<A, B>>::Out", ", u8"),
            ("ty", "dyn Fn(u8) -> [u8; 2] + 'a", "; x"),
            ("ty", "u8", "> x"),
            ("path", "a::B<C>", " { }"),
            ("expr", "|a, b| a < b || f::<A, B>(c)?", ", d"),
            ("expr", "if a > 1.5e-3 { b } else { c as u8 }", " => d"),
            ("expr", "1", " 2"),
            ("pat", "A(b) | C", " if d"),
            ("literal", "-1.5", ".abs()"),
            ("tt", "<<=", " 1"),
            ("tt", "1", "..2"),
            ("vis", "pub(crate)", " fn"),
            ("vis", "", "fn"),
            ("meta", "doc = \"a\"", ", b"),
            ("item", "#[inline] pub fn f() {}", " fn g() {}"),
        ] {
            let input = parse(&format!("{fragment}{rest}"), None).unwrap();
            let length = super::length(kind, &input).unwrap();
            assert_eq!(print(&input[..length]), fragment, "{kind}");
        }
        for (kind, input) in [
            ("expr", "@a"),
            ("ty", "1"),
            ("ident", "'a"),
            ("ident", "_"),
            ("tt", ""),
        ] {
            assert_eq!(
                super::length(kind, &parse(input, None).unwrap()),
                None,
                "{kind} {input}"
            );
        }
    }
}
