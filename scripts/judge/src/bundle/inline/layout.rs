//! Lays out tokens in lines. Only the space between them changes, so a long literal keeps its text.

use super::notices;
use super::tokens::{self, Token, TokenKind};

pub const STEP: &str = "    ";

/// Turns a file's tokens into the inside of braces. They open on a line that is indented by `outer`,
/// and the file is indented by `step` more.
pub fn make_block(body: &mut [Token], outer: &str, step: &str) {
    if let Some(first) = body.first_mut() {
        first.space = format!("\n{}", first.space.trim_start());
    }
    add_indentation(body, &format!("{outer}{step}"));
    if let Some(end) = body.last_mut() {
        end.space = format!("{}\n{outer}", end.space.trim_end());
        end.text = "}".to_owned();
    }
}

/// Adds an item to the end of a module, on a line of its own.
pub fn append(module: &mut Vec<Token>, item: &str) {
    let Some(mut end) = module.pop() else { return };
    let gap = end.space.split_off(end.space.trim_end().len());
    let space = format!("{}\n{}", end.space, indentation(module));
    module.extend(tokens::generated(&space, item));
    module.push(Token { space: gap, ..end });
}

/// Drops a library's comments, which are half of its text. Legal notices stay.
pub fn drop_comments(tokens: &mut [Token]) {
    for token in tokens {
        if let Some((_, last_line)) = token.space.rsplit_once('\n') {
            let indentation = leading_space(last_line);
            let notice =
                notices::in_comments(&token.space).replace('\n', &format!("\n{indentation}"));
            let gap = if token.space.contains("\n\n") {
                "\n\n"
            } else {
                "\n"
            };
            token.space = format!("{gap}{indentation}{notice}");
        } else if token.space.contains('/') {
            token.space = format!(" {}", notices::in_comments(&token.space));
        }
        drop_comments(&mut token.inner);
    }
}

/// Indents the lines of a list by how deep they are in brackets, much as rustfmt does, and parts the
/// words that touch. This is for code that a macro has put together from several places.
pub fn indent_by_depth(tokens: &mut [Token], indentation: &str) {
    let is_word = |token: &Token| matches!(token.kind, TokenKind::Word | TokenKind::Quoted);
    let (mut line, mut in_bounds) = (indentation.to_owned(), false);
    for index in 0..tokens.len() {
        let (previous, token) = match &mut tokens[..=index] {
            [before @ .., token] => (before.last(), token),
            [] => continue,
        };
        if token.space.contains('\n') {
            let continues = in_bounds
                || previous.is_some_and(|previous| {
                    ![";", ",", "{", "["].contains(&previous.text.as_str())
                });
            line = match token.text.as_str() {
                _ if token.kind == TokenKind::End => indentation
                    .strip_suffix(STEP)
                    .unwrap_or_default()
                    .to_owned(),
                "." => format!("{indentation}{STEP}"),
                text if continues && text != "{" && text != "where" => {
                    format!("{indentation}{STEP}")
                }
                _ => indentation.to_owned(),
            };
            token.space = token.space.trim_end_matches([' ', '\t']).to_owned() + &line;
        } else if token.space.is_empty() && is_word(token) && previous.is_some_and(is_word) {
            token.space.push(' ');
        }
        in_bounds = token.is("where") || in_bounds && !token.is("{") && !token.is(";");
        indent_by_depth(&mut token.inner, &format!("{line}{STEP}"));
    }
}

/// The indentation of the line on which `before` ends.
pub fn indentation(before: &[Token]) -> String {
    let line = before
        .iter()
        .rev()
        .find_map(|token| token.space.rsplit_once('\n'));
    leading_space(line.map_or("", |(_, start)| start)).to_owned()
}

fn leading_space(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn add_indentation(tokens: &mut [Token], indentation: &str) {
    for token in tokens {
        if token.space.contains('\n') {
            let indented = token.space.replace('\n', &format!("\n{indentation}"));
            token.space = indented.replace(&format!("\n{indentation}\n"), "\n\n");
        }
        add_indentation(&mut token.inner, indentation);
    }
}
