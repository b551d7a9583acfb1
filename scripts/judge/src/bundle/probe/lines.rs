//! Lays a crate out for a probe, so that a line number in rustc's output names one item.

use crate::bundle::inline::tokens::Token;
use crate::bundle::inline::JoinedCrate;

/// Gives each token its line. The solution has the same lines in all `versions`, because `line!` and
/// `dbg!` make them part of the program.
pub fn number(versions: &mut [JoinedCrate]) {
    let mut start = 1;
    for part in 0..3 {
        let ends = versions
            .iter_mut()
            .map(|version| number_list(version.parts_mut()[part], start));
        start = ends.max().unwrap_or(start) + 1;
    }
}

/// The source with each token on its line, even if items before it have been dropped.
pub fn print(source: &JoinedCrate) -> String {
    let (mut text, mut line) = (String::new(), 1);
    for part in source.parts() {
        print_list(part, &mut text, &mut line);
    }
    text
}

/// Returns the last line.
fn number_list(tokens: &mut [Token], mut line: usize) -> usize {
    let mut ends_item = false;
    for token in tokens {
        token.probe_line = line + usize::from(ends_item || !token.space.is_empty());
        line = number_list(
            &mut token.inner,
            token.probe_line + token.text.matches('\n').count(),
        );
        ends_item = token.is(";") || token.is("{");
    }
    line
}

fn print_list(tokens: &[Token], text: &mut String, line: &mut usize) {
    for token in tokens {
        if token.probe_line > *line {
            *text += &"\n".repeat(token.probe_line - *line);
            *line = token.probe_line;
        } else if !token.space.is_empty() {
            text.push(' ');
        }
        *text += &token.text;
        *line += token.text.matches('\n').count();
        print_list(&token.inner, text, line);
    }
}
