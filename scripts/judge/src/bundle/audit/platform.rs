//! What works on this machine, but not on a judge's.

use super::Audit;
use crate::base::Result;
use crate::bundle::inline::syntax::{self, Attribute};
use crate::bundle::inline::tokens::Token;

const OPENING_FUNCTIONS: [&str; 6] = [
    "File::open",
    "File::create",
    "OpenOptions::open",
    "fs::read",
    "fs::write",
    "fs::copy",
];
const UNIX_MODULES: [&str; 3] = ["unix", "linux", "fd"];
const UNIX_FUNCTIONS: [&str; 5] = [
    "mmap",
    "fread_unlocked",
    "fwrite_unlocked",
    "getchar_unlocked",
    "putchar_unlocked",
];
const SYSTEM_OPTIONS: [&str; 5] = [
    "unix",
    "windows",
    "target_family",
    "target_os",
    "ONLINE_JUDGE",
];

/// Where the program opens a file, if it does.
pub fn objection_to_files(audit: &Audit) -> Result<Option<String>> {
    let graph = audit.graph_if_any_of(&["fs"])?;
    let mut calls = graph.into_iter().flat_map(|graph| graph.calls());
    let opening = calls.find(|(.., callee)| {
        let name = &callee.name;
        name.starts_with("std::fs::")
            && OPENING_FUNCTIONS
                .iter()
                .any(|function| name.contains(function))
    });
    Ok(opening.map(|(_, call, _)| {
        let place = audit.place(call.line);
        format!(
            "{place} opens a file, which that judge forbids. Use `std::io::stdin()` and `stdout()`"
        )
    }))
}

/// Where the source uses something that Windows lacks, if it does. rustc could tell that only with std for
/// Windows installed.
pub fn objection_on_windows(audit: &Audit) -> Option<String> {
    let found = audit.source.parts().into_iter().find_map(unix_only)?;
    let (place, word) = (audit.place(found.probe_line), &found.text);
    Some(format!(
        "{place} uses `{word}`, and that judge runs Windows. Use `std::io::stdin()` and `stdout()`"
    ))
}

/// The first module of `std::os` for Unix, or declaration of a function of Unix, that is under no condition
/// on the system.
fn unix_only(mut tokens: &[Token]) -> Option<&Token> {
    let is_for_unix = |token: &&Token| UNIX_MODULES.contains(&token.identifier());
    while let [first, rest @ ..] = tokens {
        match (
            Attribute::leading(tokens).filter(|attribute| {
                let names = |option: &&str| syntax::has_word(&tokens[..attribute.length()], option);
                attribute.is("cfg") && SYSTEM_OPTIONS.iter().any(names)
            }),
            rest,
        ) {
            (Some(condition), _) if condition.is_inner => return None,
            (Some(_), _) => {
                tokens = after_conditional(tokens);
                continue;
            }
            (None, [colons, module, ..]) if first.is("os") && colons.is("::") => {
                if let Some(found) = [module].into_iter().chain(&module.inner).find(is_for_unix) {
                    return Some(found);
                }
            }
            (None, [name, _, _, _, ..])
                if first.is("fn")
                    && UNIX_FUNCTIONS.contains(&name.identifier())
                    && !tokens.iter().any(|token| token.is("{")) =>
            {
                return Some(name)
            }
            _ => {}
        }
        if let Some(found) = unix_only(&first.inner) {
            return Some(found);
        }
        tokens = rest;
    }
    None
}

/// What follows the attributes that start `tokens`, and their item, statement or block.
fn after_conditional(mut tokens: &[Token]) -> &[Token] {
    while let Some(attribute) = Attribute::leading(tokens) {
        tokens = &tokens[attribute.length()..];
    }
    let end = || {
        Some(
            tokens
                .iter()
                .position(|token| token.is(";") || token.is("{"))?
                + 1,
        )
    };
    &tokens[syntax::item_length(tokens)
        .or_else(end)
        .unwrap_or(tokens.len())..]
}

#[cfg(test)]
mod tests {
    use crate::bundle::inline::tokens::parse;

    #[test]
    fn only_unconditional_uses_of_unix_are_found() {
        for (source, found) in [
            ("use std::os::unix::io::FromRawFd;", Some("unix")),
            ("fn f() { use std::{io, os::{raw, fd::AsFd}}; }", Some("fd")),
            (
                "extern \"C\" { fn mmap(length: usize) -> *mut u8; }",
                Some("mmap"),
            ),
            (
                "#[cfg(unix)] #[inline] fn f() { std::os::unix::g() } use std::os::linux;",
                Some("linux"),
            ),
            (
                "fn f() { #[cfg(unix)] { use std::os::unix::io::*; } }",
                None,
            ),
            (
                "#[cfg(target_arch = \"x86_64\")] extern \"C\" { fn getchar_unlocked() -> i32; }",
                Some("getchar_unlocked"),
            ),
            ("mod m { #![cfg(unix)] use std::os::fd; }", None),
            ("use std::os::raw::c_int; fn mmap(x: u8) -> u8 { x }", None),
        ] {
            let tokens = parse(source, None).unwrap();
            assert_eq!(
                super::unix_only(&tokens).map(|token| &*token.text),
                found,
                "{source}"
            );
        }
    }
}
