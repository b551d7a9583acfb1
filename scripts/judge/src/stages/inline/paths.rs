//! Makes `crate` in a library mean the library's module.

use super::syntax;
use crate::base::tokens::{Kind, Token};

/// `module` is the path of the library's module.
pub fn reroute(library: &mut [Token], module: &str) {
    let original = library.to_vec();
    Rerouter {
        library: &original,
        module,
    }
    .edit(library, true);
}

/// Makes each `pub use` a `pub(crate) use`, which in a bundle is as wide. A library's macro is not
/// public there, and could not be passed on otherwise.
pub fn narrow_reexports(tokens: &mut [Token]) {
    for place in 0..tokens.len() {
        if tokens[place].is("pub") && tokens[place + 1].is("use") {
            tokens[place].text += "(crate)";
        }
        narrow_reexports(&mut tokens[place].inner);
    }
}

struct Rerouter<'a> {
    library: &'a [Token],
    module: &'a str,
}

impl Rerouter<'_> {
    /// `stays_here` is false in a macro that only other crates call, where `crate` is the caller's.
    fn edit(&self, tokens: &mut [Token], stays_here: bool) {
        for place in 0..tokens.len() {
            let (before, [token, ..]) = tokens.split_at_mut(place) else {
                break;
            };
            let follows = |text| before.last().is_some_and(|last| last.is(text));
            if token.is("crate") && (follows("$") || stays_here && !follows("extern")) {
                token.text = self.module.to_owned();
            } else if token.kind != Kind::Group || syntax::is_call_of("stringify", before) {
                continue;
            } else if follows("pub") && token.inner.len() == 2 && token.inner[0].is("crate") {
                // What was hidden from the solution must stay so, or it could win over the solution's own.
                if stays_here {
                    token.inner[0].text = format!("in {}", self.module);
                }
            } else {
                self.edit(
                    &mut token.inner,
                    stays_here && !self.is_only_for_others(before),
                );
            }
        }
    }

    /// Whether what comes after `before` is the rules of an exported macro that its library never calls.
    fn is_only_for_others(&self, before: &[Token]) -> bool {
        syntax::macro_name(before).is_some_and(|name| {
            syntax::find_attribute(before, before.len() - 3, "macro_export").is_some()
                && !calls_outside_exports(self.library, &name.text)
        })
    }
}

/// A call in an exported macro, its own recursion among them, runs wherever that macro does.
fn calls_outside_exports(tokens: &[Token], name: &str) -> bool {
    (0..tokens.len()).any(|place| {
        let before = &tokens[..place];
        let is_export = syntax::macro_name(before).is_some()
            && syntax::find_attribute(before, place - 3, "macro_export").is_some();
        syntax::is_call_of(name, before)
            || !is_export && calls_outside_exports(&tokens[place].inner, name)
    })
}
