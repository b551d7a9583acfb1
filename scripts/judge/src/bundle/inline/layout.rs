//! Changes the space between tokens. Nothing else moves, so a literal of several lines keeps its
//! text.

use super::tokens::{self, Token};

/// Turns a file's tokens into the inside of braces that open on a line indented by `margin`.
pub fn make_block(body: &mut [Token], margin: &str) {
    if let Some(first) = body.first_mut() {
        first.space = format!("\n{}", first.space.trim_start());
    }
    indent(body, &format!("{margin}    "));
    if let Some(end) = body.last_mut() {
        end.space = format!("{}\n{margin}", end.space.trim_end());
        end.text = "}".to_owned();
    }
}

/// Adds an item to the end of a module, on a line of its own.
pub fn append(module: &mut Vec<Token>, item: &str) {
    let Some(mut end) = module.pop() else { return };
    let gap = end.space.split_off(end.space.trim_end().len());
    let space = format!("{}\n{}", end.space, margin(module));
    module.extend(tokens::generated(&space, item));
    module.push(Token { space: gap, ..end });
}

/// Drops indentation, empty lines and comments, but no legal notice. They would be half of a library's
/// text, and some sites take only 64 KB.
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
pub fn margin(before: &[Token]) -> String {
    let line = before
        .iter()
        .rev()
        .find_map(|token| token.space.rsplit_once('\n'));
    let start = line.map_or("", |(_, start)| start);
    start.chars().take_while(|c| c.is_whitespace()).collect()
}

fn indent(tokens: &mut [Token], margin: &str) {
    for token in tokens {
        let indented = token.space.replace('\n', &format!("\n{margin}"));
        token.space = indented.replace(&format!("\n{margin}\n"), "\n\n");
        indent(&mut token.inner, margin);
    }
}
