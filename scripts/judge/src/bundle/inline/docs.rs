//! Keeps the doc comments in a macro's input, where they are tokens that a rule may require.

use super::tokens::{self, Token};
use super::{edit, syntax};

/// Turns those comments into the attributes that they stand for, before a library's comments go.
pub fn keep_in_macro_input(library: &mut Vec<Token>) {
    let keeps_text = syntax::has_words(library, &["doc", "=", "$"]);
    convert(library, false, keeps_text);
}

/// Unless a macro can read their text, a run of comments becomes one empty attribute.
fn convert(tokens: &mut Vec<Token>, is_input: bool, keeps_text: bool) {
    for index in 0..tokens.len() {
        let before = &tokens[..index];
        let holds_input = syntax::is_macro_text(before) && syntax::macro_name(before).is_none();
        convert(
            &mut tokens[index].inner,
            is_input || holds_input,
            keeps_text,
        );
    }
    if !is_input {
        return;
    }
    for mut token in std::mem::take(tokens) {
        let mut texts: Vec<_> = tokens::comments(&token.space).filter_map(text_of).collect();
        if !keeps_text && !texts.is_empty() {
            texts = vec![""];
        }
        let source: String = texts
            .iter()
            .map(|text| format!("#[doc = {text:?}] "))
            .collect();
        if !source.is_empty() {
            edit::remove_doc_comments(&mut token);
            tokens.extend(tokens::generated(&token.space, &source));
            token.space = " ".to_owned();
        }
        tokens.push(token);
    }
}

/// What an outer doc comment says.
fn text_of(comment: &str) -> Option<&str> {
    let block = || comment.strip_prefix("/**")?.strip_suffix("*/");
    comment
        .strip_prefix("///")
        .or_else(block)
        .filter(|_| tokens::is_doc_comment(comment))
}
