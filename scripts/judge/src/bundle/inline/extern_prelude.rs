//! Gives a crate its extern prelude: the names of its libraries, which Cargo would pass to rustc.
//!
//! The names are gathered in one module, which every module of the crate imports with a glob. A
//! glob gives way to the crate's own names just as a library's name does, so rustc decides what
//! each path means.

use std::collections::HashMap;

use super::macros::Export;
use super::tokens::Token;
use super::units::{Unit, PRELUDES};
use super::{edit, layout, syntax};
use crate::project::Edition;

/// Under these names a crate sees its own root and its own prelude, so that another crate's macro
/// can refer to those of its caller.
pub const OWN_ROOT: &str = "__crate";
const OWN_NAMES: &str = "__names";
/// What edition 2021 added to the prelude.
const PRELUDE_2021: &str = "pub use std::{convert::{TryFrom, TryInto}, iter::FromIterator};";

pub struct ExternPrelude<'a> {
    unit: &'a Unit<'a>,
    /// The path of the module that holds all libraries.
    libraries: &'a str,
    /// The names of the crates that this one can refer to.
    names: Vec<String>,
    /// The items of the prelude's module.
    items: Vec<String>,
    /// What each module must import by name, because a glob does not win over the prelude's macros.
    named_imports: Vec<String>,
}

impl<'a> ExternPrelude<'a> {
    /// `macros` has the exported macros of each library, by the name of its module.
    pub fn new(
        unit: &'a Unit<'a>,
        root: &[Token],
        libraries: &'a str,
        macros: &HashMap<&str, Vec<Export>>,
        edition: Edition,
    ) -> ExternPrelude<'a> {
        let mut prelude = ExternPrelude {
            unit,
            libraries,
            names: Vec::new(),
            items: Vec::new(),
            named_imports: Vec::new(),
        };
        for (name, _) in &unit.libraries {
            prelude.add_crate(name, name);
        }
        // At the root, `extern crate` gives its name and its macros to the whole crate.
        for index in 0..root.len() {
            let Some((name, alias)) = extern_crate(&root[index..]) else {
                continue;
            };
            prelude.add_crate(name, alias);
            let uses_macros = syntax::find_attribute(root, index, "macro_use").is_some();
            if let (Some(module), true) = (prelude.module_of(name), uses_macros) {
                let library = format!("{libraries}::{module}");
                for export in macros.get(module).into_iter().flatten() {
                    match export.shadows_std() {
                        // This import is private, as the glob is.
                        true => prelude.named_imports.push(export.import("", &library)),
                        false => prelude.items.push(export.import("pub(crate) ", &library)),
                    }
                }
            }
        }
        if edition < Edition::Rust2021 && unit.target.edition >= Edition::Rust2021 {
            prelude.items.push(PRELUDE_2021.to_owned());
        }
        prelude
    }

    /// Lets the macros of other crates find this one.
    pub fn add_own_names(&mut self) {
        let root = match self.module_of("self") {
            Some(module) => format!("{}::{module}", self.libraries),
            None => "crate".to_owned(),
        };
        let names = self.path();
        let item = format!("pub(crate) use {{{root} as {OWN_ROOT}, {names} as {OWN_NAMES}}};");
        self.items.push(item);
    }

    /// The source of the prelude's module, unless that would be empty.
    pub fn source(&self) -> Option<String> {
        let (module, items) = (&self.unit.module, self.items.join("\n"));
        (!items.is_empty()).then(|| format!("\npub mod {module} {{\n{items}\n}}"))
    }

    /// Imports the prelude into `module` and all the modules within it.
    pub fn import_into(&self, module: &mut Vec<Token>) {
        self.adapt(module, false);
        let allow = match self.unit.is_library() {
            true => "",
            false => "#[allow(unused_imports)] ",
        };
        let glob = (!self.items.is_empty()).then(|| format!("use {}::*;", self.path()));
        for item in glob.iter().chain(&self.named_imports) {
            layout::append(module, &format!("{allow}{item}"));
        }
    }

    fn add_crate(&mut self, name: &str, alias: &str) {
        if ["std", "core", "_"].contains(&alias) || self.names.iter().any(|known| known == alias) {
            return;
        }
        self.items.push(match self.module_of(name) {
            Some(module) => format!("pub use {}::{module} as {alias};", self.libraries),
            None if self.unit.is_library() => format!("pub extern crate {name} as {alias};"),
            // The solution's `extern crate` stays at the bundle's root, where it still works.
            None => return,
        });
        self.names.push(alias.to_owned());
    }

    /// Rewrites the paths that name crates. Those in an exported macro use its caller's prelude.
    fn adapt(&self, tokens: &mut Vec<Token>, is_exported: bool) {
        for index in (0..tokens.len()).rev() {
            let before = &tokens[..index];
            if extern_crate(&tokens[index..]).is_some() {
                self.replace_extern_crate(tokens, index);
            } else if let Some(prelude) = self.path_for(tokens, index, is_exported) {
                let start = index - usize::from(tokens[index - 1].is("::"));
                let path = format!("{prelude}::{}", tokens[index].text);
                edit::replace(tokens, start..index + 1, &path);
            } else if tokens[index].is("{") && is_module_body(before) && is_exported {
                self.adapt(&mut tokens[index].inner, true);
                let glob = format!("#[allow(unused_imports)] use super::{OWN_NAMES}::*;");
                layout::append(&mut tokens[index].inner, &glob);
            } else if tokens[index].is("{") && is_module_body(before) {
                self.import_into(&mut tokens[index].inner);
            } else if !syntax::is_call_of("stringify", before) {
                let is_exported = is_exported || syntax::exported_macro_name(before).is_some();
                self.adapt(&mut tokens[index].inner, is_exported);
            }
        }
    }

    /// The path to put before the word at `index`, if that names a crate where the glob cannot
    /// serve.
    fn path_for(&self, tokens: &[Token], index: usize, is_exported: bool) -> Option<String> {
        let name = &tokens[index].text;
        if self.names.contains(name) && needs_full_path(tokens, index) {
            return Some(self.path());
        }
        let is_own =
            is_exported && self.unit.is_library() && *name == self.unit.target.crate_name();
        (is_own && needs_full_path(tokens, index)).then(|| OWN_NAMES.to_owned())
    }

    fn replace_extern_crate(&self, tokens: &mut Vec<Token>, keyword: usize) {
        let name = tokens[keyword + 2].text.clone();
        let module = self.module_of(&name);
        // Only a crate's root may have `macro_use`, and the prelude does its work.
        let macro_use = syntax::find_attribute(tokens, keyword, "macro_use");
        if let Some(hash) = macro_use.filter(|_| module.is_some() || self.unit.is_library()) {
            let contents = &mut tokens[hash + 1].inner;
            edit::replace(contents, 0..contents.len() - 1, "allow(unused_imports)");
        }
        if let Some(module) = module {
            let mut import = format!("use {}::{module}", self.libraries);
            if !tokens[keyword + 3].is("as") {
                import += &format!(" as {name}");
            }
            edit::replace(tokens, keyword..keyword + 3, &import);
        }
    }

    /// The module of the library that `extern crate name` means, if it means one.
    fn module_of(&self, name: &str) -> Option<&'a str> {
        match self.unit.libraries.iter().find(|(known, _)| known == name) {
            Some((_, module)) => Some(module),
            None => (name == "self" && self.unit.is_library()).then_some(&self.unit.module),
        }
    }

    fn path(&self) -> String {
        format!("{}::{PRELUDES}::{}", self.libraries, self.unit.module)
    }
}

/// The crate and the name that it gets, if `tokens` starts with `extern crate`.
fn extern_crate(tokens: &[Token]) -> Option<(&str, &str)> {
    let [first, second, name, rest @ ..] = tokens else {
        return None;
    };
    let alias = match rest {
        [keyword, alias, ..] if keyword.is("as") && syntax::is_name(alias) => alias,
        _ => name,
    };
    let is_match = first.is("extern") && second.is("crate") && syntax::is_name(name);
    is_match.then_some((&name.text, &alias.text))
}

/// Whether a module's body comes after `before`, even one that a macro writes as `mod $name`.
fn is_module_body(before: &[Token]) -> bool {
    syntax::module_name(before).is_some()
        || matches!(before, [.., keyword, dollar, _] if keyword.is("mod") && dollar.is("$"))
}

/// Whether the crate's name at `index` is in `::name`, which means a crate and nothing else, or in
/// `use name;`, which may be wider than the glob.
fn needs_full_path(tokens: &[Token], index: usize) -> bool {
    let (name, next) = (&tokens[index], &tokens[index + 1]);
    let (is_whole, continues) = (next.is(";") || next.is("as"), next.is("::"));
    let declares = |pair: &[Token]| {
        ["mod", "enum", "struct", "trait", "type"].contains(&pair[0].text.as_str())
            && pair[1].is(&name.text)
    };
    match &tokens[..index] {
        [.., keyword] if keyword.is("use") => is_whole && !tokens.windows(2).any(declares),
        [.., keyword, colons] if keyword.is("use") => colons.is("::"),
        [before @ .., colons] if colons.is("::") => {
            continues && !before.last().is_some_and(syntax::is_name)
        }
        _ => false,
    }
}
