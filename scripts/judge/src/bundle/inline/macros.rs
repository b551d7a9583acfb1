//! Puts a library's `#[macro_export]` macros at the root of its module, not at that of the bundle.
//!
//! Each macro gets a module of its own, `__name`, where `use name` can mean nothing but the macro.
//! Every enclosing module then re-exports `__name`, up to the library's root.

use super::tokens::{self, Token, TokenKind};
use super::{edit, layout, syntax};

/// The macros of std's prelude that a library might replace.
const STD_MACROS: &str =
    "assert assert_eq assert_ne dbg debug_assert debug_assert_eq debug_assert_ne eprint eprintln \
    format matches panic print println todo unimplemented unreachable vec write writeln";

pub struct Export {
    name: String,
    /// The `#[cfg]` attributes under which the macro exists.
    conditions: String,
}

impl Export {
    /// An item that imports the macro, given the path of its library's module.
    pub fn import(&self, visibility: &str, library: &str) -> String {
        let (conditions, name, wrapper) = (&self.conditions, &self.name, self.wrapper_name());
        format!("{conditions}{visibility}use {library}::{wrapper}::{name};")
    }

    pub fn shadows_std(&self) -> bool {
        STD_MACROS.split(' ').any(|name| name == self.name)
    }

    fn wrapper_name(&self) -> String {
        format!("__{}", self.name.trim_start_matches("r#"))
    }
}

pub fn export(library: &mut Vec<Token>, module: &str) -> Vec<Export> {
    let is_called = |name: &&str| syntax::has_words(library, &[name, "!"]);
    let called: Vec<&str> = STD_MACROS.split(' ').filter(is_called).collect();
    let exports = gather(library, module, &called);
    for export in &exports {
        layout::append(library, &export.import("pub(crate) ", "self"));
    }
    exports
}

/// `called` has the names of std's macros that the library calls.
fn gather(tokens: &mut Vec<Token>, library: &str, called: &[&str]) -> Vec<Export> {
    let (mut exports, mut passed_up) = (Vec::new(), Vec::new());
    edit::in_parts(tokens, |part| {
        let mut index = 0;
        while index < part.len() {
            if let Some(child) = syntax::module_name(&part[..index]).map(|name| name.text.clone()) {
                let outer = syntax::conditions_of(part, index - 2);
                for mut export in gather(&mut part[index].inner, library, called) {
                    export.conditions += &outer;
                    let (conditions, wrapper) = (&export.conditions, export.wrapper_name());
                    passed_up.push(format!(
                        "{conditions}pub(crate) use self::{child}::{wrapper};"
                    ));
                    exports.push(export);
                }
            } else if syntax::macro_name(&part[..index]).is_some() {
                exports.extend(wrap_in_module(part, index, library, called));
            }
            index += 1;
        }
    });
    passed_up
        .iter()
        .for_each(|item| layout::append(tokens, item));
    exports
}

/// Wraps the macro whose rules are at `rules` in its module, if it is exported.
fn wrap_in_module(
    tokens: &mut Vec<Token>,
    rules: usize,
    library: &str,
    called: &[&str],
) -> Option<Export> {
    let keyword = rules - 3;
    let attribute = syntax::find_attribute(tokens, keyword, "macro_export")? + 1;
    let end = rules + 1 + usize::from(tokens.get(rules + 1)?.is(";"));
    let export = Export {
        name: tokens[rules - 1].text.clone(),
        conditions: syntax::conditions_of(tokens, keyword),
    };
    let contents = &mut tokens[attribute].inner;
    let calls_are_local = contents.len() > 2;
    // With `macro_use` on its module, the macro stays in scope for the text that follows.
    edit::replace(contents, 0..contents.len() - 1, "macro_use");
    if calls_are_local {
        qualify_calls(&mut tokens[rules].inner, library);
    }
    let (wrapper, name) = (export.wrapper_name(), &export.name);
    let import = if export.shadows_std() && !called.contains(&name.as_str()) {
        let copy = tokens::print(&tokens[rules..end]);
        format!("macro_rules! {wrapper}{copy} pub(crate) use {wrapper} as {name};")
    } else {
        format!("pub(crate) use {name};")
    };
    let module = format!("pub(crate) mod {wrapper} {{ {import} }}");
    edit::wrap(tokens, keyword..end, &module);
    Some(export)
}

/// Gives each call of a macro the library's path, as `local_inner_macros` asks.
fn qualify_calls(tokens: &mut Vec<Token>, library: &str) {
    for index in (0..tokens.len()).rev() {
        qualify_calls(&mut tokens[index].inner, library);
        let is_bare = tokens[..index]
            .last()
            .is_none_or(|last| !last.is("::") && !last.is("$"));
        if let [name, bang, input, ..] = &tokens[index..] {
            // An earlier pass may have written a `compile_error!`, which is std's.
            let is_own = syntax::is_name(name) && !name.is("compile_error");
            if is_bare && is_own && bang.is("!") && input.kind == TokenKind::Group {
                edit::prefix(tokens, index, &format!("{library}::"));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::bundle::inline::tokens::{parse, print};

    #[test]
    fn a_macro_with_the_name_of_one_of_stds_is_imported_from_a_copy() {
        let mut library = parse("#[macro_export] macro_rules! dbg { () => {} }", None).unwrap();
        super::export(&mut library, "lib");
        assert!(print(&library)
            .contains("macro_rules! __dbg { () => {} } pub(crate) use __dbg as dbg;"));
    }

    #[test]
    fn local_calls_get_the_librarys_path_but_a_refusal_does_not() {
        let source = "#[macro_export(local_inner_macros)] macro_rules! a { b!() compile_error!() }";
        let mut library = parse(source, None).unwrap();
        super::export(&mut library, "lib");
        assert!(print(&library).contains("{ lib::b!() compile_error!() }"));
    }
}
