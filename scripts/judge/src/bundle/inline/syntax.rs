//! The little of Rust's grammar that inlining needs: attributes, modules, macros, and where items end.

use super::tokens::{self, Token, TokenKind};

/// Items and statements that end at their `;`, whatever braces come before it.
const ENDS_AT_SEMICOLON: [&str; 5] = ["use", "const", "static", "type", "let"];
const ENDS_AT_BRACES: [&str; 9] = [
    "mod",
    "fn",
    "impl",
    "trait",
    "struct",
    "enum",
    "union",
    "macro_rules",
    "extern",
];

/// The words that may stand before a path or a `!` without being part of it.
const KEYWORDS: [&str; 17] = [
    "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "mut", "pub",
    "return", "use", "where", "while",
];

/// The keywords that no list above has, and the wildcard. `self` is a variable.
const OTHER_KEYWORDS: [&str; 12] = [
    "_", "async", "await", "continue", "crate", "false", "loop", "move", "ref", "super", "true",
    "unsafe",
];

pub const PRIMITIVES: [&str; 17] = [
    "bool", "char", "str", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16",
    "u32", "u64", "u128", "usize",
];

/// An outer or inner attribute.
pub struct Attribute<'a> {
    pub is_inner: bool,
    /// The tokens between the brackets, and the closing bracket.
    pub contents: &'a [Token],
}

impl<'a> Attribute<'a> {
    pub fn leading(tokens: &'a [Token]) -> Option<Attribute<'a>> {
        let (is_inner, group) = match tokens {
            [hash, bang, group, ..] if hash.is("#") && bang.is("!") => (true, group),
            [hash, group, ..] if hash.is("#") => (false, group),
            _ => return None,
        };
        group.is("[").then_some(Attribute {
            is_inner,
            contents: &group.inner,
        })
    }

    pub fn is(&self, name: &str) -> bool {
        self.contents[0].is(name)
    }

    /// What is in the parentheses of `name(...)`, if that is this attribute.
    pub fn arguments_of(&self, name: &str) -> Option<&'a [Token]> {
        let group = self.contents.get(1)?;
        (self.is(name) && group.is("(")).then_some(&group.inner)
    }

    /// The number of tokens that the attribute takes in its list.
    pub fn length(&self) -> usize {
        2 + usize::from(self.is_inner)
    }
}

/// The inner attributes that open a module, with their positions.
pub fn inner_attributes(module: &[Token]) -> impl Iterator<Item = (usize, Attribute<'_>)> {
    let attributes = module
        .chunks(3)
        .map_while(|chunk| Attribute::leading(chunk).filter(|attribute| attribute.is_inner));
    (0..).step_by(3).zip(attributes)
}

/// The outer attributes, with their positions, of the item whose keyword is at `keyword`.
pub fn attributes_of(tokens: &[Token], keyword: usize) -> Vec<(usize, Attribute<'_>)> {
    let mut start = match &tokens[..keyword] {
        [.., visibility, group] if visibility.is("pub") && group.is("(") => keyword - 2,
        [.., visibility] if visibility.is("pub") => keyword - 1,
        _ => keyword,
    };
    let mut attributes = Vec::new();
    while let Some(attribute) = Attribute::leading(&tokens[start.saturating_sub(2)..start]) {
        start -= 2;
        attributes.insert(0, (start, attribute));
    }
    attributes
}

/// Where the outer attributes that end at `index` start.
pub fn start_of_attributes(tokens: &[Token], index: usize) -> usize {
    attributes_of(tokens, index)
        .first()
        .map_or(index, |&(first, _)| first)
}

/// The position of the attribute `name` among those of the item whose keyword is at `keyword`.
pub fn find_attribute(tokens: &[Token], keyword: usize, name: &str) -> Option<usize> {
    let mut attributes = attributes_of(tokens, keyword).into_iter();
    attributes.find_map(|(index, attribute)| attribute.is(name).then_some(index))
}

/// The `#[cfg]` attributes of the item whose keyword is at `keyword`, as source text.
pub fn conditions_of(tokens: &[Token], keyword: usize) -> String {
    let conditions = attributes_of(tokens, keyword)
        .into_iter()
        .filter(|attribute| attribute.1.is("cfg"));
    conditions
        .map(|(_, attribute)| format!("#[{} ", tokens::print(attribute.contents)))
        .collect()
}

/// The number of tokens in the item that starts `tokens`, after its attributes.
pub fn item_length(tokens: &[Token]) -> Option<usize> {
    if let Some(length) = call_length(tokens) {
        return Some(length);
    }
    let keyword = keyword_index(tokens)?;
    let ends_at_braces = match (tokens[keyword].text.as_str(), tokens.get(keyword + 1)?) {
        ("const", next) if next.is("{") => return None,
        ("union", next) if next.kind != TokenKind::Word => return None,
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

/// Where the item that starts `tokens` has its keyword, after qualifiers such as `pub const`.
pub fn keyword_index(tokens: &[Token]) -> Option<usize> {
    (0..tokens.len()).find(|&index| {
        let mut after = tokens[index + 1..].iter();
        let next = after.find(|token| token.kind != TokenKind::Quoted);
        let next = next.map_or("", |next| next.text.as_str());
        match tokens[index].text.as_str() {
            "pub" | "(" | "unsafe" | "safe" | "async" => false,
            "const" | "extern" => !["fn", "unsafe", "async", "extern"].contains(&next),
            _ => tokens[index].kind != TokenKind::Quoted,
        }
    })
}

/// The number of tokens in the call of a macro that starts `tokens`, if it is a whole item.
pub fn call_length(tokens: &[Token]) -> Option<usize> {
    let bang = tokens
        .iter()
        .position(|token| !is_name(token) && !token.is("::"))?;
    match &tokens[bang..] {
        [mark, input, ..] if bang == 0 || !mark.is("!") || input.kind != TokenKind::Group => None,
        [_, _, next, ..] if next.is(";") => Some(bang + 3),
        [_, input, next, ..] if input.is("{") && !next.is(".") && !next.is("?") => Some(bang + 2),
        _ => None,
    }
}

/// The name of the module whose body, or `;`, comes after `before`.
pub fn module_name(before: &[Token]) -> Option<&Token> {
    match before {
        [.., keyword, name] if keyword.is("mod") && name.kind == TokenKind::Word => Some(name),
        _ => None,
    }
}

/// The name of the macro whose rules come after `before`.
pub fn macro_name(before: &[Token]) -> Option<&Token> {
    match before {
        [start @ .., name] if is_call_of("macro_rules", start) && name.kind == TokenKind::Word => {
            Some(name)
        }
        _ => None,
    }
}

/// Like [`macro_name`], but only for a macro with `#[macro_export]`.
pub fn exported_macro_name(before: &[Token]) -> Option<&Token> {
    macro_name(before)
        .filter(|_| find_attribute(before, before.len() - 3, "macro_export").is_some())
}

/// Whether what comes after `before` is a macro's rules or its input. Either may be matched token by
/// token, so nothing can be dropped from it.
pub fn is_macro_text(before: &[Token]) -> bool {
    macro_name(before).is_some()
        || matches!(before, [.., name, bang] if is_name(name) && bang.is("!"))
}

/// Whether `token` can be a macro's name, or a segment of a path.
pub fn is_name(token: &Token) -> bool {
    token.kind == TokenKind::Word
        && !token.text.starts_with('\'')
        && !KEYWORDS.contains(&token.text.as_str())
}

/// Whether `token` is a word that a local variable could have as its name.
pub fn can_be_variable(token: &Token) -> bool {
    let word = token.text.as_str();
    let is_reserved = [
        &KEYWORDS[..],
        &ENDS_AT_SEMICOLON,
        &ENDS_AT_BRACES,
        &OTHER_KEYWORDS,
        &PRIMITIVES,
    ]
    .iter()
    .any(|list| list.contains(&word));
    token.kind == TokenKind::Word
        && word.starts_with(|first: char| first.is_lowercase() || first == '_')
        && !is_reserved
}

/// The identifiers and keywords of `tokens`, at any depth.
pub fn words_in(tokens: &[Token]) -> Vec<&str> {
    let mut words = Vec::new();
    for token in tokens {
        if token.kind == TokenKind::Word
            && token
                .text
                .starts_with(|first: char| first.is_alphabetic() || first == '_')
        {
            words.push(token.identifier());
        }
        words.extend(words_in(&token.inner));
    }
    words
}

/// The runs of letters, digits and underscores in any text.
pub fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

pub fn has_word(tokens: &[Token], word: &str) -> bool {
    let word = word.trim_start_matches("r#");
    let is_in = |token: &Token| {
        token.identifier() == word || !token.inner.is_empty() && has_word(&token.inner, word)
    };
    tokens.iter().any(is_in)
}

/// Whether `words` stand in a row anywhere, at any depth.
pub fn has_words(tokens: &[Token], words: &[&str]) -> bool {
    let bare = || words.iter().map(|word| word.trim_start_matches("r#"));
    let is_match = |row: &[Token]| row.iter().map(Token::identifier).eq(bare());
    tokens.windows(words.len()).any(is_match)
        || tokens
            .iter()
            .any(|token| !token.inner.is_empty() && has_words(&token.inner, words))
}

/// Whether what comes after `before` is the input of the macro `name`.
pub fn is_call_of(name: &str, before: &[Token]) -> bool {
    matches!(before, [.., word, bang] if word.is(name) && bang.is("!"))
}

/// Whether `test` holds for what comes before any group, at any depth.
pub fn any_group(tokens: &[Token], test: &impl Fn(&[Token]) -> bool) -> bool {
    let mut groups = (0..tokens.len()).filter(|&index| tokens[index].kind == TokenKind::Group);
    groups.any(|index| test(&tokens[..index]) || any_group(&tokens[index].inner, test))
}

/// The items of a list such as `a, b(c),`, which ends with its closing bracket.
pub fn split_at_commas(list: &[Token]) -> impl Iterator<Item = &[Token]> {
    list.split(|token| token.is(",") || token.kind == TokenKind::End)
        .filter(|item| !item.is_empty())
}
