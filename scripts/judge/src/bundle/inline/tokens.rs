//! Reads Rust source into token trees that print back as they were written.

use std::iter;
use std::sync::Arc;

use crate::base::{bail, error, text, Result};
use crate::bundle::listing::{Listing, Location};

const MAX_DEPTH: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    /// An identifier, a keyword, a lifetime or the digits of a number.
    Word,
    /// A string or character literal.
    Quoted,
    /// `::`, or any other single character.
    Punctuation,
    /// An opening bracket. What it holds is in [`Token::inner`].
    Group,
    /// The last token of every list: a closing bracket, or nothing at the end of the file.
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// The white space and comments before the token.
    pub space: String,
    pub text: String,
    /// A token that the tool generated has no location, unless it replaces one of the user's.
    pub location: Option<Location>,
    /// The line that the token has in each file that tree shaking shows to rustc.
    pub probe_line: usize,
    pub inner: Vec<Token>,
}

impl Token {
    /// A bracket that `opening` names, around `inner`, which must end with the closing one.
    pub fn group(space: &str, opening: &str, inner: Vec<Token>) -> Token {
        Token {
            kind: TokenKind::Group,
            space: space.to_owned(),
            text: opening.to_owned(),
            location: None,
            probe_line: 0,
            inner,
        }
    }

    /// The token that ends a file.
    pub fn end() -> Token {
        Token {
            kind: TokenKind::End,
            ..Token::group("", "", Vec::new())
        }
    }

    /// A copy of the token that holds `inner` in place of its own.
    pub fn with_inner(&self, inner: Vec<Token>) -> Token {
        Token {
            kind: self.kind,
            space: self.space.clone(),
            text: self.text.clone(),
            location: self.location.clone(),
            probe_line: self.probe_line,
            inner,
        }
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    /// A word as rustc compares it, which is without the `r#` of a raw identifier.
    pub fn identifier(&self) -> &str {
        self.text.strip_prefix("r#").unwrap_or(&self.text)
    }

    /// Whether the text reads as exactly this token, and so do those within. No edit may break that,
    /// because later edits would miss what is hidden inside a token.
    pub fn is_single(&self) -> bool {
        first_token(&self.text) == Ok((self.kind, self.text.len()))
            && self.inner.iter().all(Token::is_single)
    }

    /// What a string literal says, if this is one whose only escapes are those of `\` and `"`.
    pub fn string_value(&self) -> Option<String> {
        if let Some(raw) = self.text.strip_prefix('r') {
            let text = raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"');
            return text.map(str::to_owned);
        }
        let text = self.text.strip_prefix('"')?.strip_suffix('"')?;
        let pieces: Vec<_> = text
            .split(r"\\")
            .map(|piece| piece.replace("\\\"", "\""))
            .collect();
        let is_plain = pieces.iter().all(|piece| !piece.contains('\\'));
        is_plain.then(|| pieces.join("\\"))
    }
}

/// Reads `source` as rustc does: a byte-order mark and a shebang are ignored, and CRLF is LF, even
/// inside literals. If the source is the user's, `file` names it for the tokens' locations.
pub fn parse(source: &str, file: Option<&str>) -> Result<Vec<Token>> {
    let source = text::normalize(source);
    let mut lexer = Lexer {
        rest: &source,
        file: file.map(Arc::from),
        line: 1,
    };
    lexer.skip_shebang();
    let tokens = lexer.list("", 0);
    tokens.map_err(|cause| error!("line {}: {cause}", lexer.line))
}

/// The tokens of source that the tool has written, the first of them after `space`.
pub fn generated(space: &str, source: &str) -> Vec<Token> {
    let mut tokens = parse(source, None).expect("the tool writes whole tokens");
    tokens[0].space.insert_str(0, space);
    tokens.pop();
    tokens
}

/// The source text of `tokens`.
pub fn print(tokens: &[Token]) -> String {
    let mut listing = Listing::default();
    print_to(&mut listing, tokens);
    listing.text().to_owned()
}

pub fn print_to(listing: &mut Listing, tokens: &[Token]) {
    for token in tokens {
        listing.push(&token.space, None);
        listing.push(&token.text, token.location.as_ref());
        print_to(listing, &token.inner);
    }
}

struct Lexer<'a> {
    rest: &'a str,
    file: Option<Arc<str>>,
    line: usize,
}

impl<'a> Lexer<'a> {
    fn skip_shebang(&mut self) {
        let is_path = |rest: &str| rest.trim_start_matches(' ').starts_with('/');
        if self.rest.strip_prefix("#!").is_some_and(is_path) {
            self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
        }
    }

    fn list(&mut self, close: &str, depth: usize) -> Result<Vec<Token>> {
        if depth > MAX_DEPTH {
            bail!("brackets are nested more than {MAX_DEPTH} deep");
        }
        let mut tokens = Vec::new();
        loop {
            let space = self.space()?;
            let line = self.line;
            let location = self.file.clone().map(|file| Location { file, line });
            let (kind, length) = first_token(self.rest)?;
            let text = self.take(length);
            let inner = match text {
                "(" => self.list(")", depth + 1)?,
                "[" => self.list("]", depth + 1)?,
                "{" => self.list("}", depth + 1)?,
                _ => Vec::new(),
            };
            tokens.push(Token {
                kind,
                space,
                text: text.to_owned(),
                location,
                probe_line: 0,
                inner,
            });
            match kind {
                TokenKind::End if text == close => return Ok(tokens),
                TokenKind::End if close.is_empty() => bail!("`{text}` closes nothing"),
                TokenKind::End => bail!("a `{close}` is missing"),
                _ => {}
            }
        }
    }

    fn space(&mut self) -> Result<String> {
        let mut space = self.white_space().to_owned();
        while let Some(length) = comment_length(self.rest)? {
            space += self.take(length);
            space += self.white_space();
        }
        Ok(space)
    }

    fn white_space(&mut self) -> &'a str {
        self.take(self.rest.len() - self.rest.trim_start().len())
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        taken
    }
}

/// The comments in a token's [space](Token::space).
pub fn comments(mut space: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let rest = space.trim_start();
        let comment;
        (comment, space) = rest.split_at(comment_length(rest).ok()??);
        Some(comment)
    })
}

pub fn is_doc_comment(comment: &str) -> bool {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| comment.starts_with(prefix));
    starts(&["///", "//!", "/**", "/*!"]) && !starts(&["////", "/***", "/**/"])
}

fn comment_length(text: &str) -> Result<Option<usize>> {
    if text.starts_with("//") {
        return Ok(Some(text.find('\n').unwrap_or(text.len())));
    }
    if !text.starts_with("/*") {
        return Ok(None);
    }
    let (mut length, mut depth) = (2, 1);
    while depth > 0 {
        (length, depth) = match text.as_bytes()[length..] {
            [b'/', b'*', ..] => (length + 2, depth + 1),
            [b'*', b'/', ..] => (length + 2, depth - 1),
            [_, ..] => (length + 1, depth),
            [] => bail!("a comment is never closed"),
        };
    }
    Ok(Some(length))
}

/// The kind and length of the token that starts `text`.
fn first_token(text: &str) -> Result<(TokenKind, usize)> {
    let word = word_length(text);
    let (prefix, after) = text.split_at(word);
    let hashes = after.len() - after.trim_start_matches('#').len();
    Ok(match (prefix, after.as_bytes()) {
        ("r" | "br" | "cr", _) if after[hashes..].starts_with('"') => {
            let (start, close) = (word + hashes + 1, format!("\"{}", &after[..hashes]));
            let body = text[start..]
                .find(&close)
                .ok_or(error!("a raw string is never closed"))?;
            (TokenKind::Quoted, start + body + close.len())
        }
        ("r", [b'#', ..]) => (TokenKind::Word, 2 + word_length(&text[2..])),
        ("" | "b" | "c", [b'"', ..]) | ("b", [b'\'', ..]) => {
            (TokenKind::Quoted, word + quoted_length(after)?)
        }
        ("", [b'\'', ..]) => match word_length(&text[1..]) {
            name if name > 0 && !text[1 + name..].starts_with('\'') => (TokenKind::Word, 1 + name),
            _ => (TokenKind::Quoted, quoted_length(text)?),
        },
        ("", []) => (TokenKind::End, 0),
        ("", [b')' | b']' | b'}', ..]) => (TokenKind::End, 1),
        ("", [b'(' | b'[' | b'{', ..]) => (TokenKind::Group, 1),
        ("", [b':', b':', ..]) => (TokenKind::Punctuation, 2),
        ("", _) => (
            TokenKind::Punctuation,
            text.chars().take(1).map(char::len_utf8).sum(),
        ),
        _ => (TokenKind::Word, word),
    })
}

fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_alphanumeric() && c != '_')
        .unwrap_or(text.len())
}

/// The length of a literal that ends with the quote it starts with.
pub fn quoted_length(text: &str) -> Result<usize> {
    let bytes = text.as_bytes();
    let mut length = 1;
    while let Some(&byte) = bytes.get(length) {
        length += if byte == b'\\' { 2 } else { 1 };
        if byte == bytes[0] {
            return Ok(length);
        }
    }
    bail!("a literal is never closed")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TestRng;

    fn parse(source: &str) -> Result<Vec<Token>> {
        super::parse(source, None)
    }

    const TOKENS: &[&str] = &[
        "name",
        "r#fn",
        "한글",
        "'a",
        "'static",
        "0xff_u8",
        "::",
        "#",
        "'\"'",
        "'\\''",
        "'한'",
        "b'}'",
        "\"a\n  /// b\"",
        "\"\\\\\"",
        "c\"x\"",
        "r#\"a \"// b\"#",
        "br\"\\\"",
        "r##\"\"#\"##",
    ];
    const GAPS: &[&str] = &[
        " ",
        "\n\t",
        " // it's \"\n",
        " /* 주석 /* ( */ \" */ ",
        " /**/ ",
        " //// x\n",
    ];

    #[test]
    fn tokens_are_told_apart_and_print_back_unchanged() {
        for seed in 0..1000 {
            let mut random = TestRng::new(seed);
            let words = random.pieces(TOKENS, 8);
            let body: String = words
                .iter()
                .flat_map(|&word| [word, random.pick(GAPS)])
                .collect();
            let source = format!("[{body}] // no line break");

            let tokens = parse(&source).unwrap();
            let texts: Vec<&str> = tokens[0].inner.iter().map(|token| &*token.text).collect();
            assert_eq!(texts, [&words[..], &["]"]].concat());
            assert_eq!(print(&tokens), source);
            assert!(tokens.iter().all(Token::is_single));
            let from_windows = format!("\u{feff}{}", source.replace('\n', "\r\n"));
            assert_eq!(print(&parse(&from_windows).unwrap()), source);
        }
    }

    #[test]
    fn any_text_prints_back_or_is_an_error_with_a_line() {
        let pieces = [
            "r", "b", "#", "\"", "'", "\\", "/* ", " */ ", "(", "]", ")", "é", "→", "\n", ":",
        ];
        for seed in 0..5000 {
            let source = TestRng::new(seed).pieces(&pieces, 8).concat();
            match parse(&source) {
                Ok(tokens) => assert_eq!(print(&tokens), source),
                Err(error) => assert!(error.0.starts_with("line "), "{error}"),
            }
        }
        assert!(parse(&"(".repeat(100_000)).is_err());
        let error = parse("a\n\n\"b").unwrap_err();
        assert_eq!(error.0, "line 3: a literal is never closed");
    }

    #[test]
    fn comments_are_told_apart() {
        let space = "\n /// One. /*\n /* Two /* // */ */// Three.";
        let found: Vec<_> = comments(space).collect();
        assert_eq!(found, ["/// One. /*", "/* Two /* // */ */", "// Three."]);
    }
}
