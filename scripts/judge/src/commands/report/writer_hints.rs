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
    let file = problem.binary.source.file_name().unwrap_or_default();
    let mut tokens = tokens::parse(&source, Some(&file.to_string_lossy())).unwrap_or_default();
    cfg::resolve(&mut tokens, &[]);
    if !syntax::has_word(&tokens, "common_io") {
        return Vec::new();
    }
    let mut flat = Vec::new();
    flatten(&tokens, &mut flat);
    let words = Vec::from_iter(flat.iter().map(|token| token.text.as_str()));
    let Some(writer) = writer_name(&words) else {
        return Vec::new();
    };
    let place_of = |is_call: fn(&[&str]) -> bool| {
        let token = flat[find_unflushed(&words, writer, is_call)?];
        Some((&token.text, token.location.as_ref()?))
    };

    let mut lines = Vec::new();
    if let Some((call, place)) = place_of(|words| matches!(words, [_, "print" | "println", "!"])) {
        lines.push(format!(
            "`{call}!` at {place} comes out before what `{writer}` holds;"
        ));
        lines.push(format!(
            "write everything with `{writer}`, and debug with `eprintln!`"
        ));
    }
    if let Some((_, place)) =
        place_of(|words| matches!(words, [before, "exit", "("] if !["fn", "."].contains(before)))
    {
        lines.push(format!("`exit` at {place} loses what `{writer}` holds;"));
        lines.push(format!(
            "return `Ok(())` instead, or call `{writer}.flush()` first"
        ));
    }
    lines
}

fn flatten<'a>(tokens: &'a [Token], flat: &mut Vec<&'a Token>) {
    for token in tokens {
        flat.push(token);
        flatten(&token.inner, flat);
    }
}

/// What the solution calls its writer, in a function's parameters or in the closure that it gives to `run`.
fn writer_name<'a>(words: &[&'a str]) -> Option<&'a str> {
    (0..words.len()).find_map(|index| match words[index..] {
        [name, ":", "&", "mut", "Writer", ..] | [name, ":", "&", "mut", _, "::", "Writer", ..] => {
            Some(name)
        }
        ["run", "(", "|", _, ",", name, ..] => Some(name),
        _ => None,
    })
}

/// The index of the first word for which `is_call` holds, given that word between its neighbours. A call
/// does not count if the last use of `writer` before it was a flush, or if there is no other use.
fn find_unflushed(words: &[&str], writer: &str, is_call: fn(&[&str]) -> bool) -> Option<usize> {
    let (mut is_flushed, mut is_written, mut found) = (false, false, None);
    for (index, three) in words.windows(3).enumerate() {
        match *three {
            [name, ".", "flush"] if name == writer => is_flushed = true,
            [name, "." | "," | ")", _] if name == writer => {
                (is_flushed, is_written) = (false, true)
            }
            _ if !is_flushed && is_call(three) => found = found.or(Some(index + 1)),
            _ => {}
        }
    }
    found.filter(|_| is_written)
}
