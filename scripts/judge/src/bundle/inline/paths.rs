//! Makes `crate` in a library mean the library's module.

use super::extern_prelude::OWN_ROOT;
use super::syntax;
use super::tokens::{Token, TokenKind};

/// `module` is the path of the library's module. In an exported macro, a `crate` with no `$` is the
/// caller's.
pub fn reroute(tokens: &mut [Token], module: &str, is_exported: bool) {
    for index in 0..tokens.len() {
        let (before, [token, ..]) = tokens.split_at_mut(index) else {
            break;
        };
        let follows = |text| before.last().is_some_and(|last| last.is(text));
        if token.is("crate") && !follows("extern") {
            token.text = if is_exported && !follows("$") {
                OWN_ROOT
            } else {
                module
            }
            .to_owned();
        } else if token.kind != TokenKind::Group || syntax::is_call_of("stringify", before) {
            continue;
        } else if follows("pub") && is_exported && token.inner[0].is("crate") {
            // A visibility cannot go through an import, and the widest does for any caller.
            continue;
        } else if follows("pub") && token.inner.len() == 2 && token.inner[0].is("crate") {
            // What was hidden from the solution must stay so, or it could win over the solution's own.
            token.inner[0].text = format!("in {module}");
        } else {
            reroute(
                &mut token.inner,
                module,
                is_exported || syntax::exported_macro_name(before).is_some(),
            );
        }
    }
}

/// Makes each `pub use` a `pub(crate) use`, which in a bundle is as wide. A library's macro is not
/// public there, and could not be passed on otherwise.
pub fn narrow_reexports(tokens: &mut [Token]) {
    for index in 0..tokens.len() {
        if tokens[index].is("pub") && tokens[index + 1].is("use") {
            tokens[index].text += "(crate)";
        }
        narrow_reexports(&mut tokens[index].inner);
    }
}
