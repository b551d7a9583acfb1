//! Puts a library's `#[macro_export]` macros at the root of its module, not at that of the bundle.
//!
//! Each gets a module of its own, `__name`, where `use name` can mean nothing but the macro. Every
//! module around it passes that one up.

use super::tokens::{Token, TokenKind};
use super::{layout, syntax};

/// Those that a library might replace.
const STD_MACROS: &str =
    "assert assert_eq assert_ne dbg debug_assert debug_assert_eq debug_assert_ne eprint eprintln \
    format matches panic print println todo unimplemented unreachable vec write writeln";

pub struct Export {
    name: String,
    /// The `#[cfg]` attributes under which it exists.
    conditions: String,
}

impl Export {
    /// An item that imports the macro, given the path of its library's module.
    pub fn import(&self, visibility: &str, library: &str) -> String {
        let (name, home) = (&self.name, self.home());
        format!(
            "{}{visibility}use {library}::{home}::{name};",
            self.conditions
        )
    }

    /// Whether the prelude has a macro of its name.
    pub fn hides_one_of_std(&self) -> bool {
        STD_MACROS.split(' ').any(|name| name == self.name)
    }

    fn home(&self) -> String {
        format!("__{}", self.name.trim_start_matches("r#"))
    }
}

pub fn export(library: &mut Vec<Token>, module: &str) -> Vec<Export> {
    let exports = gather(library, module);
    for export in &exports {
        layout::append(library, export.import("pub(crate) ", "self"));
    }
    exports
}

fn gather(tokens: &mut Vec<Token>, library: &str) -> Vec<Export> {
    let (mut exports, mut passed_up) = (Vec::new(), Vec::new());
    for index in 0..tokens.len() {
        if let Some(child) = syntax::module_name(&tokens[..index]).map(|name| name.text.clone()) {
            let outer = syntax::conditions_of(tokens, index - 2);
            for mut export in gather(&mut tokens[index].inner, library) {
                export.conditions += &outer;
                passed_up.push(format!(
                    "{}pub(crate) use self::{child}::{};",
                    export.conditions,
                    export.home()
                ));
                exports.push(export);
            }
        } else if syntax::macro_name(&tokens[..index]).is_some() {
            exports.extend(wrap_in_module(tokens, index, library));
        }
    }
    passed_up
        .into_iter()
        .for_each(|item| layout::append(tokens, item));
    exports
}

/// Wraps the macro whose rules are at `rules` in its module, if it is exported.
fn wrap_in_module(tokens: &mut [Token], rules: usize, library: &str) -> Option<Export> {
    let keyword = rules - 3;
    let attribute = syntax::find_attribute(tokens, keyword, "macro_export")? + 1;
    let export = Export {
        name: tokens[rules - 1].text.clone(),
        conditions: syntax::conditions_of(tokens, keyword),
    };
    let contents = &mut tokens[attribute].inner;
    let calls_are_local = contents.len() > 2;
    // This keeps the macro in scope for the text that follows, as it was.
    syntax::replace(contents, 0..contents.len() - 1, "macro_use");
    if calls_are_local {
        qualify_calls(&mut tokens[rules].inner, library);
    }
    tokens[keyword]
        .text
        .insert_str(0, &format!("pub(crate) mod {} {{ ", export.home()));
    let last = match tokens[rules].is("{") {
        true => tokens[rules].inner.last_mut()?,
        false => tokens.get_mut(rules + 1)?,
    };
    last.text += &format!(" pub(crate) use {}; }}", export.name);
    Some(export)
}

/// What `local_inner_macros` asks for.
fn qualify_calls(tokens: &mut [Token], library: &str) {
    for index in 0..tokens.len() {
        let is_bare = tokens[..index]
            .last()
            .is_none_or(|last| !last.is("::") && !last.is("$"));
        if let [name, bang, input, ..] = &mut tokens[index..] {
            if is_bare && syntax::is_name(name) && bang.is("!") && input.kind == TokenKind::Group {
                name.text.insert_str(0, &format!("{library}::"));
            }
        }
        qualify_calls(&mut tokens[index].inner, library);
    }
}
