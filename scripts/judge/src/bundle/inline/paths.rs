//! Makes `crate` in a library mean the library's module.

use super::extern_prelude::OWN_ROOT;
use super::tokens::{Token, TokenKind};
use super::{edit, syntax};

/// Replaces `crate` by `module`, the path of the library's module. In an exported macro, a `crate`
/// with no `$` means the caller's root instead.
pub fn reroute(tokens: &mut Vec<Token>, module: &str, is_exported: bool) {
    edit::in_parts(tokens, |part| reroute_part(part, module, is_exported));
}

fn reroute_part(tokens: &mut Vec<Token>, module: &str, is_exported: bool) {
    for index in (0..tokens.len()).rev() {
        let (before, token) = (&tokens[..index], &tokens[index]);
        let follows = |text| before.last().is_some_and(|last| last.is(text));
        if token.is("crate") && !follows("extern") {
            let means_callers_root = is_exported && !follows("$");
            let root = if means_callers_root { OWN_ROOT } else { module };
            edit::replace(tokens, index..index + 1, root);
        } else if token.kind != TokenKind::Group || syntax::is_call_of("stringify", before) {
            continue;
        } else if follows("pub") && is_exported && token.inner[0].is("crate") {
            // A visibility cannot go through an import, and the widest does for any caller.
            continue;
        } else if follows("pub") && token.inner.len() == 2 && token.inner[0].is("crate") {
            // What was hidden from the solution must stay so, or it could win over the solution's own.
            edit::replace(&mut tokens[index].inner, 0..1, &format!("in {module}"));
        } else {
            let is_exported = is_exported || syntax::exported_macro_name(before).is_some();
            reroute(&mut tokens[index].inner, module, is_exported);
        }
    }
}

/// Makes each `pub use` a `pub(crate) use`, which in a bundle is as wide. A library's macro is not
/// public there, and could not be passed on otherwise.
pub fn narrow_reexports(tokens: &mut Vec<Token>) {
    edit::in_parts(tokens, |part| {
        for index in (0..part.len()).rev() {
            narrow_reexports(&mut part[index].inner);
            if part[index].is("pub") && part[index + 1].is("use") {
                edit::replace(part, index..index + 1, "pub(crate)");
            }
        }
    });
}
