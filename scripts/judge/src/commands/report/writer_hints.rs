//! Finds the calls in a solution that garble the output of common-io's writer. That writer has a buffer
//! of its own, which `println!` overtakes and `process::exit` drops.

use std::fs;

use crate::bundle::inline::tokens::{self, Token};
use crate::bundle::inline::{cfg, syntax};
use crate::project::Problem;

/// The lines of a hint on the first such call of each kind, in the solution's main file.
pub fn hints(problem: &Problem) -> Vec<String> {
    // A solution that cannot be read any more simply gets no hint.
    let source = fs::read_to_string(&problem.binary.source).unwrap_or_default();
    let name = problem.binary.source.file_name().unwrap_or_default();
    let mut tokens = tokens::parse(&source, Some(&name.to_string_lossy())).unwrap_or_default();
    cfg::resolve(&mut tokens, &[]);
    if !syntax::has_word(&tokens, "common_io") || find(&tokens, &is_write).is_none() {
        return Vec::new();
    }
    let mut lines = Vec::new();
    if let Some((call, place)) = find(&tokens, &is_print).and_then(described) {
        lines.push(format!(
            "`{call}!` at {place} comes out before what `output` holds;"
        ));
        lines.push("write everything with `output`, and debug with `eprintln!`".to_owned());
    }
    if let Some((call, place)) = find(&tokens, &is_exit).and_then(described) {
        lines.push(format!("`{call}` at {place} loses what `output` holds;"));
        lines.push("return `Ok(())` instead, or call `output.flush()` first".to_owned());
    }
    lines
}

fn described(token: &Token) -> Option<(&str, String)> {
    Some((&token.text, token.location.as_ref()?.to_string()))
}

/// The first token that starts a match, except in a statement that directly follows a `flush()`.
fn find<'a>(tokens: &'a [Token], is_match: &impl Fn(&[Token]) -> bool) -> Option<&'a Token> {
    let mut is_flushed = false;
    for statement in tokens.split_inclusive(|token| token.is(";")) {
        for (index, token) in statement.iter().enumerate() {
            if !is_flushed && is_match(&statement[index..]) {
                return Some(token);
            }
            if let Some(found) = find(&token.inner, is_match) {
                return Some(found);
            }
        }
        is_flushed = matches!(statement, [.., method, _, _] if method.is("flush"));
    }
    None
}

fn is_write(tokens: &[Token]) -> bool {
    match tokens {
        [name, bang, ..] if bang.is("!") => name.is("write") || name.is("writeln"),
        // The reader's `line` has nothing but the closing parenthesis in its group.
        [name, arguments, ..] => (name.is("line") || name.is("write")) && arguments.inner.len() > 1,
        _ => false,
    }
}

fn is_print(tokens: &[Token]) -> bool {
    matches!(tokens, [name, bang, ..] if (name.is("print") || name.is("println")) && bang.is("!"))
}

fn is_exit(tokens: &[Token]) -> bool {
    matches!(tokens, [name, arguments, ..] if name.is("exit") && arguments.is("("))
}
