//! Lays out tokens in lines. Only the space between them changes, so a long literal keeps its text.

use super::tokens::{self, Token};

/// Turns a file's tokens into the inside of braces that open on a line indented by `indentation`.
pub fn make_block(body: &mut [Token], indentation: &str) {
    if let Some(first) = body.first_mut() {
        first.space = format!("\n{}", first.space.trim_start());
    }
    add_indentation(body, &format!("{indentation}    "));
    if let Some(end) = body.last_mut() {
        end.space = format!("{}\n{indentation}", end.space.trim_end());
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

/// Drops indentation, empty lines and comments, which are half of a library's text: some sites take
/// only 64 KB. Legal notices stay.
pub fn compact(tokens: &mut [Token]) {
    for token in tokens {
        let space = token.space.to_lowercase();
        if space.contains('\n') && !space.contains("copyright") && !space.contains("licen") {
            token.space = "\n".to_owned();
        }
        compact(&mut token.inner);
    }
}

/// The indentation of the line on which `before` ends.
pub fn indentation(before: &[Token]) -> String {
    let line = before
        .iter()
        .rev()
        .find_map(|token| token.space.rsplit_once('\n'));
    let start = line.map_or("", |(_, start)| start);
    start.chars().take_while(|c| c.is_whitespace()).collect()
}

fn add_indentation(tokens: &mut [Token], indentation: &str) {
    for token in tokens {
        let indented = token.space.replace('\n', &format!("\n{indentation}"));
        token.space = indented.replace(&format!("\n{indentation}\n"), "\n\n");
        add_indentation(&mut token.inner, indentation);
    }
}
