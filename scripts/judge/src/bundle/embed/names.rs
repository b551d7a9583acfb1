//! Finds out from their source which symbols a solution and an adapter name.

use crate::base::Result;
use crate::bundle::inline::syntax::{has_word, Attribute};
use crate::bundle::inline::tokens::{self, Token, TokenKind};
use crate::bundle::inline::JoinedCrate;

/// `concat!` and `stringify!` can make a format string. `dbg!` and `Termination::report` format with `Debug`.
const DEBUG_WORDS: [&str; 4] = ["concat", "stringify", "dbg", "Termination"];

/// What the tokens of a solution say about its use of the system.
pub struct SourceFacts {
    /// The functions and statics in the solution's `extern` blocks.
    pub declared_imports: Vec<String>,
    /// The functions with `#[no_mangle]`.
    pub exports: Vec<String>,
    /// Whether the solution could call `env::args` or `env::args_os`, which it must name to do so.
    pub reads_arguments: bool,
    /// What a message calls a crate whose inline assembly may make system calls, which no import shows.
    pub assembly_owner: Option<String>,
    /// The errors of the lean std's streams have a kind, but no number.
    pub reads_error_numbers: bool,
    /// Whether the solution could format a value with `Debug`.
    pub uses_debug: bool,
}

impl SourceFacts {
    pub fn of_crate(source: &JoinedCrate) -> Result<SourceFacts> {
        let mut facts = SourceFacts::of(source.listing().text())?;
        let owner = source
            .kept_crates()
            .find(|(_, tokens)| may_call_kernel(tokens));
        if let Some((library, _)) = owner.filter(|_| !may_call_kernel(&source.solution)) {
            facts.assembly_owner = Some(format!("the crate `{}`", library.package));
        }
        Ok(facts)
    }

    pub fn of(source: &str) -> Result<SourceFacts> {
        let tokens = tokens::parse(source, None)?;
        let has_any = |words: &[&str]| words.iter().any(|word| has_word(&tokens, word));
        let mut declared_imports = Vec::new();
        find_declarations(&tokens, false, &mut declared_imports);
        Ok(SourceFacts {
            declared_imports,
            exports: exports(&tokens),
            reads_arguments: has_any(&["env"]) && has_any(&["args", "args_os"]),
            assembly_owner: may_call_kernel(&tokens).then(|| "the solution".to_owned()),
            reads_error_numbers: reads_error_numbers(&tokens),
            uses_debug: has_any(&DEBUG_WORDS)
                || has_any(&["fmt"]) && has_any(&["from_fn"])
                || may_use_debug(&tokens, false),
        })
    }
}

/// Whether there is inline assembly without the option `pure`, which promises that it has no side effect.
fn may_call_kernel(tokens: &[Token]) -> bool {
    let is_pure = |pair: &[Token]| pair[0].is("options") && has_word(&pair[1].inner, "pure");
    tokens.iter().enumerate().any(|(index, token)| {
        let is_macro = ["asm", "global_asm", "naked_asm"].contains(&token.identifier());
        let is_suspect = match &tokens[index + 1..] {
            _ if !is_macro => false,
            [bang, arguments, ..] if bang.is("!") => !arguments.inner.windows(2).any(is_pure),
            rest => rest.first().is_some_and(|next| next.is("as")),
        };
        is_suspect || may_call_kernel(&token.inner)
    })
}

/// The usual way to read `errno`, `last_os_error().raw_os_error()`, has nothing to do with a stream.
fn reads_error_numbers(tokens: &[Token]) -> bool {
    tokens.iter().enumerate().any(|(index, token)| {
        let is_of_errno = index >= 3 && tokens[index - 3].is("last_os_error");
        token.is("raw_os_error") && !is_of_errno || reads_error_numbers(&token.inner)
    })
}

/// `Debug` is reached only through a format string or through a `Formatter`, and to get one of those, a
/// program must define a method `fmt` or call `fmt::from_fn`. `is_in_std` says that `tokens` are the list in a `use std::{..}`.
fn may_use_debug(tokens: &[Token], is_in_std: bool) -> bool {
    tokens.iter().enumerate().any(|(index, token)| {
        let follows_std = match &tokens[..index] {
            [.., root, colons] if colons.is("::") => root.is("std") || root.is("core"),
            _ => is_in_std,
        };
        let is_module = follows_std || matches!(&tokens[index + 1..], [colons, next, ..] if colons.is("::") && !next.is("<"));
        token.identifier() == "fmt" && !is_module
            || may_have_debug_placeholder(&token.text)
            || may_use_debug(&token.inner, follows_std)
    })
}

/// An escape could stand for the `?` of a `{:?}`, or for what follows it.
fn may_have_debug_placeholder(literal: &str) -> bool {
    let mut after_marks = literal.split('?').skip(1);
    let has_mark = after_marks.any(|rest| rest.trim_start().starts_with(['}', '\\']));
    literal.contains(':') && has_mark || literal.contains("\\x") || literal.contains("\\u")
}

fn exports(tokens: &[Token]) -> Vec<String> {
    let mut names = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.is("[") && has_word(&token.inner, "no_mangle") {
            let mut header = tokens[index..]
                .iter()
                .take_while(|token| !token.is("{") && !token.is(";"));
            let name = header
                .find(|token| token.is("fn"))
                .and_then(|_| header.next());
            names.extend(name.map(|name| name.identifier().to_owned()));
        }
        names.extend(exports(&token.inner));
    }
    names
}

fn find_declarations(tokens: &[Token], is_extern: bool, names: &mut Vec<String>) {
    for (index, token) in tokens.iter().enumerate() {
        let mut before = tokens[..index].iter().rev();
        let keyword = before.find(|token| token.kind != TokenKind::Quoted && !token.is("mut"));
        let follows = |word| keyword.is_some_and(|keyword| keyword.is(word));
        if !is_extern {
            find_declarations(&token.inner, token.is("{") && follows("extern"), names);
        } else if follows("fn") || follows("static") && !token.is("mut") {
            names.push(token.text.trim_start_matches("r#").to_owned());
        } else if let Some(link_name) = Attribute::leading(&tokens[index..]) {
            let values = link_name.contents.iter().filter_map(Token::string_value);
            names.extend(values.filter(|_| link_name.is("link_name")));
        }
    }
}

/// Whether `name` is a whole word of this C++ source, outside its comments and literals.
pub fn mentions(mut source: &str, name: &str) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    while let Some(first) = source.chars().next() {
        let length = match source.as_bytes() {
            [b'/', b'/', ..] => source.find('\n'),
            [b'/', b'*', ..] => source[2..].find("*/").map(|end| end + 4),
            [b'"' | b'\'', ..] => tokens::quoted_length(source).ok(),
            // A quote inside a number separates its digits.
            [b'0'..=b'9', ..] => source.find(|c| !is_in_word(c) && c != '\''),
            _ if is_in_word(first) => source.find(|c| !is_in_word(c)),
            _ => Some(first.len_utf8()),
        };
        let token;
        (token, source) = source.split_at(length.unwrap_or(source.len()));
        // The symbol can also be given as a label, as in `__asm__("name")`.
        if token.trim_matches('"') == name {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_extern_block_declares_an_import() {
        let source = r#"fn socket() { let bind = "extern { fn listen(); }"; } // connect
            extern "C" fn accept() {}
            mod m { unsafe extern "C" {
                pub safe fn getpid(pid: i32);
                static mut environ: usize;
                #[link_name = "puts"] fn say();
            } }"#;
        let declared = SourceFacts::of(source).unwrap().declared_imports;
        assert_eq!(declared, ["getpid", "environ", "puts", "say"]);
    }

    #[test]
    fn debug_counts_as_used_however_it_is_spelled() {
        let uses_debug = |source| SourceFacts::of(source).unwrap().uses_debug;
        for source in [
            "print!(\"{e:#? }\")",
            r#"print!("{:\x3f}", e)"#,
            "print!(stringify!({:?}), e)",
            "D::fmt(&*e, f)",
            "D::r#fmt::<>(&*e, f)",
            "fn fmt(&self, f: &mut F) -> R { f.debug_list().entry(&self.0).finish() }",
        ] {
            assert!(uses_debug(source), "{source}");
        }
        let plain =
            "use std::{fmt, io}; use std::fmt::Write; fmt::write(f()?); print!(\"? {}\", 1)";
        assert!(!uses_debug(plain));
    }

    #[test]
    fn only_assembly_that_could_be_a_system_call_counts() {
        let counts = |source| SourceFacts::of(source).unwrap().assembly_owner.is_some();
        assert!(counts(
            "fn f() { asm!(\"syscall\", in(reg) pure, options(nostack)) }"
        ));
        assert!(counts("use std::arch::global_asm as a;"));
        assert!(!counts(
            "use std::arch::asm; asm!(div!(), in(reg) divisor, options(pure, nomem))"
        ));
    }

    #[test]
    fn comments_and_literals_of_an_adapter_name_nothing() {
        let source =
            "// a\n/*/ b */ f(\"c \\\" d\", '\"', 1'000, e, ee_f); int g __asm__(\"h\"); // i";
        let named = ('a'..='i').filter(|name| mentions(source, &name.to_string()));
        assert_eq!(named.collect::<String>(), "efgh");
    }
}
