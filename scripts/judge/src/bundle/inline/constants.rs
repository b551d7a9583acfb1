//! Expands the macros that read this machine while it compiles: `include_str!`, `include_bytes!`,
//! and `env!` and `option_env!` of what Cargo sets.

use std::fs;
use std::path::{Path, PathBuf};

use super::edit::{self, compile_error};
use super::syntax;
use super::tokens::{Token, TokenKind};
use super::units::Unit;

/// Expands the calls in `tokens`, whose file is in `folder`. Those in a macro's rules stay, because
/// they depend on where that macro is called.
pub fn expand(tokens: &mut Vec<Token>, unit: &Unit, folder: &Path) {
    edit::in_parts(tokens, |part| expand_part(part, unit, folder));
}

fn expand_part(tokens: &mut Vec<Token>, unit: &Unit, folder: &Path) {
    let mut index = 0;
    while index < tokens.len() {
        let (before, input) = (&tokens[..index], &tokens[index].inner);
        let is_call_of =
            |name| tokens[index].kind == TokenKind::Group && syntax::is_call_of(name, before);
        let file = || fs::read(path(input, unit, folder)?).ok();
        let value = || variable(&input[0].string_value()?, unit);
        let quoted = |text: String| format!("{text:?}");

        let literal = if is_call_of("include_str") {
            let text = file().and_then(|bytes| String::from_utf8(bytes).ok());
            let reason = "`include_str!`: it needs the literal path of a text file";
            Some(text.map_or(compile_error(reason), quoted))
        } else if is_call_of("include_bytes") {
            let reason = "`include_bytes!`: it needs the literal path of a file";
            Some(file().map_or(compile_error(reason), |bytes| {
                format!("b\"{}\"", bytes.escape_ascii())
            }))
        } else if is_call_of("env") {
            Some(value().map_or(
                compile_error("`env!`: a judge has no such variable"),
                quoted,
            ))
        } else if is_call_of("option_env") {
            // Any other variable is left for the judge's compiler to look up.
            value().map(|value| format!("Some({value:?})"))
        } else {
            None
        };
        if let Some(literal) = literal {
            let start = start_of_call(tokens, index);
            edit::replace(tokens, start..index + 1, &literal);
            index = start;
        } else if !is_call_of("include") && syntax::macro_name(before).is_none() {
            expand(&mut tokens[index].inner, unit, folder);
        }
        index += 1;
    }
}

/// Where the call of one of std's macros starts, given where its input is.
pub fn start_of_call(tokens: &[Token], input: usize) -> usize {
    let path = &tokens[input.saturating_sub(5)..input - 2];
    let texts: Vec<_> = path.iter().map(|token| token.text.as_str()).collect();
    match texts[..] {
        ["::", "std" | "core", "::"] => input - 5,
        [.., "std" | "core", "::"] => input - 4,
        _ => input - 2,
    }
}

/// The file that the input of an `include!` or its kin names.
pub fn path(input: &[Token], unit: &Unit, folder: &Path) -> Option<PathBuf> {
    Some(folder.join(text(syntax::split_at_commas(input).next()?, unit)?))
}

/// The value of a string literal, or of `concat!` and `env!` that make a path.
fn text(expression: &[Token], unit: &Unit) -> Option<String> {
    let (last, before) = expression.split_last()?;
    if syntax::is_call_of("concat", before) {
        syntax::split_at_commas(&last.inner)
            .map(|part| text(part, unit))
            .collect()
    } else if syntax::is_call_of("env", before) {
        match last.inner.first()?.string_value()?.as_str() {
            "CARGO_MANIFEST_DIR" => Some(unit.package.folder.to_str()?.to_owned()),
            "OUT_DIR" => unit.script.out_folder.clone(),
            name => variable(name, unit),
        }
    } else {
        last.string_value()
    }
}

/// The value of a variable that the build script sets, or that Cargo sets and that says nothing about
/// this machine.
fn variable(name: &str, unit: &Unit) -> Option<String> {
    match name {
        "CARGO_PKG_NAME" => Some(unit.package.name.clone()),
        "CARGO_PKG_VERSION" => Some(unit.package.version.clone()),
        "CARGO_CRATE_NAME" => Some(unit.target.crate_name()),
        "CARGO_BIN_NAME" if !unit.is_library() => Some(unit.target.name.clone()),
        _ => unit.script.variables.get(name).cloned(),
    }
}
