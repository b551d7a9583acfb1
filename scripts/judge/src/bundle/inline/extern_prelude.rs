//! Gives a crate its extern prelude: the names of its libraries, which Cargo would pass to rustc.
//!
//! If nothing else has a library's name, each module simply imports the library. Other names are
//! gathered in one module, which every module of the crate imports with a glob. A glob gives way to
//! the crate's own names just as a library's name does, so rustc decides what each path means.

use std::collections::HashMap;

use super::macros::Export;
use super::names::Names;
use super::tokens::{Token, TokenKind};
use super::units::Unit;
use super::{edit, layout, syntax};

/// Under these names a crate sees its own root and its own prelude, so that another crate's macro
/// can refer to those of its caller.
pub const OWN_ROOT: &str = "__crate";
const OWN_NAMES: &str = "__names";

/// What the preludes of all the crates are made from.
pub struct Linkage<'a> {
    pub units: &'a [Unit<'a>],
    pub names: &'a Names,
    /// The name of the module that holds each crate's prelude.
    pub preludes: &'a str,
    /// The exported macros of each library so far, by the name of its module.
    pub macros: HashMap<&'a str, Vec<Export>>,
    /// Whether any crate has a [`pub use` of a macro's argument](has_computed_reexport).
    pub has_computed_reexports: bool,
}

pub struct ExternPrelude<'a> {
    unit: &'a Unit<'a>,
    linkage: &'a Linkage<'a>,
    /// The names of the crates that this one can refer to.
    names: Vec<String>,
    /// The items of the prelude's module.
    items: Vec<String>,
    /// Whether the prelude's module has an item that is not imported by name.
    needs_glob: bool,
    /// What each module imports by name: libraries, and macros that must win over std's.
    named_imports: Vec<String>,
}

impl<'a> ExternPrelude<'a> {
    pub fn new(unit: &'a Unit<'a>, root: &[Token], linkage: &'a Linkage<'a>) -> ExternPrelude<'a> {
        let mut prelude = ExternPrelude {
            unit,
            linkage,
            names: Vec::new(),
            items: Vec::new(),
            needs_glob: false,
            named_imports: Vec::new(),
        };
        for (name, _) in &unit.libraries {
            if prelude.module_of(name).is_some() {
                prelude.add_crate(name, name, "");
            }
        }
        // At the root, `extern crate` gives its name and its macros to the whole crate.
        for index in 0..root.len() {
            let Some((name, alias)) = extern_crate(&root[index..]) else {
                continue;
            };
            prelude.add_crate(name, alias, &syntax::conditions_of(root, index));
            let uses_macros = syntax::find_attribute(root, index, "macro_use").is_some();
            if let (Some(module), true) = (prelude.module_of(name), uses_macros) {
                prelude.add_macros(module);
            }
        }
        prelude
    }

    /// Lets the macros of other crates find this one.
    pub fn add_own_names(&mut self) {
        let root = match self.module_of("self") {
            Some(module) => format!("crate::{module}"),
            None => "crate".to_owned(),
        };
        let names = self.path();
        self.add_item(format!(
            "pub(crate) use {{{root} as {OWN_ROOT}, {names} as {OWN_NAMES}}};"
        ));
    }

    /// The source of the prelude's module, unless that would be empty.
    pub fn source(&self) -> Option<String> {
        let (module, items) = (&self.unit.module, self.items.join("\n"));
        (!items.is_empty()).then(|| format!("\npub mod {module} {{\n{items}\n}}"))
    }

    /// Imports the prelude into `module` and all the modules within it.
    pub fn import_into(&self, module: &mut Vec<Token>, is_root: bool) {
        self.adapt(module, false);
        let allow = if self.unit.is_library() {
            ""
        } else {
            "#[allow(unused_imports)] "
        };
        // The solution's root is where the libraries are, so it needs only those that it renames.
        let is_there = |import: &&String| {
            is_root
                && !self.unit.is_library()
                && self
                    .names
                    .iter()
                    .any(|name| **import == library_import(name, name))
        };
        // Such a macro may re-export a library, which it then gets through this glob.
        let is_public = self.linkage.has_computed_reexports && self.unit.is_library();
        let visibility = if is_public { "pub " } else { "" };
        let glob = self
            .needs_glob
            .then(|| format!("{visibility}use {}::*;", self.path()));
        for item in glob
            .iter()
            .chain(&self.named_imports)
            .filter(|import| !is_there(import))
        {
            layout::append(module, &format!("{allow}{item}"));
        }
    }

    fn add_item(&mut self, item: String) {
        self.items.push(item);
        self.needs_glob = true;
    }

    /// `conditions` are the `cfg` attributes of an `extern crate`, which may name a crate that is not there.
    fn add_crate(&mut self, name: &str, alias: &str, conditions: &str) {
        if ["std", "core", "_"].contains(&alias) || self.names.iter().any(|known| known == alias) {
            return;
        }
        match self
            .module_of(name)
            .map(|module| library_import(module, alias))
        {
            Some(import) if self.linkage.names.is_free(alias) => {
                self.items.push(format!("pub {import}"));
                self.named_imports.push(import);
            }
            Some(import) => self.add_item(format!("pub {import}")),
            None if self.unit.is_library() => {
                self.add_item(format!("{conditions}pub extern crate {name} as {alias};"))
            }
            // The solution's `extern crate` stays at the bundle's root, where it still works.
            None => return,
        }
        self.names.push(alias.to_owned());
    }

    fn add_macros(&mut self, module: &str) {
        let library = format!("crate::{module}");
        for export in self.linkage.macros.get(module).into_iter().flatten() {
            if export.shadows_std() {
                self.named_imports.push(export.import("", &library))
            } else {
                self.add_item(export.import("pub(crate) ", &library))
            }
        }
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
            } else if tokens[index].is("{") && before.last().is_some_and(|last| last.is("use")) {
                self.adapt(&mut tokens[index].inner, is_exported);
                self.adapt_import_list(tokens, index);
            } else if tokens[index].is("{") && is_module_body(before) && is_exported {
                self.adapt(&mut tokens[index].inner, true);
                let glob = format!("#[allow(unused_imports)] use super::{OWN_NAMES}::*;");
                layout::append(&mut tokens[index].inner, &glob);
            } else if tokens[index].is("{") && is_module_body(before) {
                self.import_into(&mut tokens[index].inner, false);
            } else if !syntax::is_call_of("stringify", before) {
                let is_exported = is_exported || syntax::exported_macro_name(before).is_some();
                self.adapt(&mut tokens[index].inner, is_exported);
            }
        }
    }

    /// Treats each library in the `use {a, b};` whose braces are at `list` as if it had a `use` of its own.
    fn adapt_import_list(&self, tokens: &mut [Token], list: usize) {
        for index in (0..tokens[list].inner.len()).rev() {
            let (before, import) = tokens[list].inner.split_at(index);
            let (name, starts_import) = (
                &import[0].text,
                before.last().is_none_or(|last| last.is(",")),
            );
            if starts_import && self.names.contains(name) && imports_crate(import, tokens) {
                let path = format!("{}::", self.path_to(name));
                edit::prefix(&mut tokens[list].inner, index, &path);
            }
        }
    }

    /// The module in which `name` means this crate's library.
    fn path_to(&self, name: &str) -> String {
        if self.module_of(name) == Some(name) {
            "crate".to_owned()
        } else {
            self.path()
        }
    }

    /// The path to put before the word at `index`, if that names a crate where the glob cannot
    /// serve.
    fn path_for(&self, tokens: &[Token], index: usize, is_exported: bool) -> Option<String> {
        let name = &tokens[index].text;
        if self.names.contains(name) && needs_full_path(tokens, index) {
            return Some(self.path_to(name));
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
            let mut import = format!("use crate::{module}");
            if !tokens[keyword + 3].is("as") && name != module {
                import += &format!(" as {name}");
            }
            edit::replace(tokens, keyword..keyword + 3, &import);
        }
    }

    /// The module of the library that `extern crate name` means, if it means one.
    fn module_of(&self, name: &str) -> Option<&'a str> {
        let mut units = self.linkage.units.iter();
        let unit = match self.unit.libraries.iter().find(|(known, _)| known == name) {
            Some((_, target)) => units.find(|unit| unit.builds(target)),
            None => Some(self.unit).filter(|unit| name == "self" && unit.is_library()),
        };
        unit.map(|unit| unit.module.as_str())
    }

    fn path(&self) -> String {
        format!("crate::{}::{}", self.linkage.preludes, self.unit.module)
    }
}

fn library_import(module: &str, alias: &str) -> String {
    if module == alias {
        format!("use crate::{module};")
    } else {
        format!("use crate::{module} as {alias};")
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

/// Whether a macro has a `pub use $name`, which may name a library.
pub fn has_computed_reexport(tokens: &[Token]) -> bool {
    let is_reexport = |index: usize| match (&tokens[..index], &tokens[index..]) {
        ([.., visibility], [keyword, dollar, name, ..]) => {
            let is_visible = visibility.kind == TokenKind::Word || visibility.is("(");
            is_visible && keyword.is("use") && dollar.is("$") && !name.is("crate")
        }
        _ => false,
    };
    (0..tokens.len()).any(|index| is_reexport(index) || has_computed_reexport(&tokens[index].inner))
}

/// Whether the `import` in `scope` brings the crate that it starts with, as `name` and `name::{self}` do.
fn imports_crate(import: &[Token], scope: &[Token]) -> bool {
    let is_whole = match &import[1..] {
        [colons, list, ..] if colons.is("::") => {
            syntax::split_at_commas(&list.inner).any(|leaf| leaf[0].is("self"))
        }
        _ => true,
    };
    let declares = |pair: &[Token]| {
        ["mod", "enum", "struct", "trait", "type"].contains(&pair[0].text.as_str())
            && pair[1].is(&import[0].text)
    };
    is_whole && !scope.windows(2).any(declares)
}

/// Whether the crate's name at `index` is in `::name`, which means a crate and nothing else, or in
/// `use name;`, which may be wider than the glob.
fn needs_full_path(tokens: &[Token], index: usize) -> bool {
    let continues = tokens[index + 1].is("::");
    match &tokens[..index] {
        [.., keyword] if keyword.is("use") => imports_crate(&tokens[index..], tokens),
        [.., keyword, colons] if keyword.is("use") => colons.is("::"),
        [before @ .., colons] if colons.is("::") => {
            continues && !before.last().is_some_and(syntax::is_name)
        }
        _ => false,
    }
}
