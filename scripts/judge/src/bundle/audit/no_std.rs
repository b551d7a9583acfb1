//! A `no_std` crate does not see the methods that std gives to `f64`, `str` and slices, so it may have its
//! own in a trait. In a bundle it does see std's, and those win: `x.sqrt()` calls another function.

use super::call_graph::Function;
use super::Audit;
use crate::base::{bail, Result};
use crate::bundle::inline::tokens::Token;
use crate::bundle::inline::{syntax, CrateInfo, Stdlib};

pub fn require_own_methods(audit: &Audit) -> Result {
    let has_no_std = audit
        .source
        .crates
        .iter()
        .any(|info| info.stdlib < Stdlib::Std);
    let Some(graph) = has_no_std.then(|| audit.graph()).transpose()?.flatten() else {
        return Ok(());
    };
    for (caller, call, callee) in graph.calls() {
        let Some(part) = part_of_primitive_method(callee) else {
            continue;
        };
        let method = callee.name.rsplit(':').next().unwrap_or_default();
        // rustc calls a method that is passed as a value, as in `map(f64::sqrt)`, from a shim of its own.
        let is_shim = caller.name.contains("core::ops::function::");
        let may_pass = |info: &CrateInfo, tokens: &[Token]| {
            is_shim && info.stdlib < part && syntax::has_words(tokens, &["::", method])
        };
        let passing = audit
            .source
            .kept_crates()
            .find(|(info, tokens)| may_pass(info, tokens));
        let calling = audit.crate_of(caller).filter(|info| info.stdlib < part);
        if let Some(info) = calling.or(passing.map(|(info, _)| info)) {
            let package = &info.package;
            bail!(
                "{}: `{package}` is `no_std`, so `{method}` is a trait's method here, but in a bundle it \
                 would be std's. Call it by the trait's name, or turn on the crate's feature for std",
                audit.place(call.line)
            );
        }
    }
    Ok(())
}

/// The part of the standard library that has `function`, if that is an inherent method of a primitive type.
fn part_of_primitive_method(function: &Function) -> Option<Stdlib> {
    let path = &function.path;
    let is_of_primitive = ["<f32>", "<f64>", "<str>", "<["]
        .iter()
        .any(|start| path.starts_with(start))
        && !function.name.contains(" as ");
    // That is how the older mangling writes such a method.
    let is_of_impl =
        path.contains("::<impl ") && !path.contains(" for ") && function.line.is_none();
    // A symbol starts with the path of its impl, and a name in it follows its length.
    let parts = [
        ("4core", Stdlib::Core),
        ("5alloc", Stdlib::Alloc),
        ("3std", Stdlib::Std),
    ];
    let found = parts
        .into_iter()
        .filter_map(|(name, part)| Some((function.symbol.find(name)?, part)));
    found
        .min()
        .map(|(_, part)| part)
        .filter(|_| is_of_primitive || is_of_impl)
}
