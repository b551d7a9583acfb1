//! Reads a crate's files into one list of tokens, finding each as rustc does: by `mod name;`, and by
//! `include!` and its kin.

use std::fs;
use std::path::{Path, PathBuf};

use super::edit::{self, compile_error};
use super::tokens::{self, Token, TokenKind};
use super::units::Unit;
use super::{attributes, cfg, constants, layout, syntax};
use crate::base::{bail, error, At, Result};

/// Deeper than this, files must be naming each other in a circle.
const MAX_DEPTH: usize = 64;

const WAY_OUT: &str = "If the site provides the crate that you use, list that in `site-crates`. \
    If not, `default-features = false` may do without this one";

/// Loads the children of one module, and knows where their files are.
struct ModuleLoader<'a> {
    unit: &'a Unit<'a>,
    file: &'a Path,
    /// The folder that holds a child's `name.rs` or `name/mod.rs`.
    folder: PathBuf,
    /// What a `#[path]` is relative to.
    path_base: PathBuf,
    depth: usize,
}

/// What a list of tokens is the inside of.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    Module,
    /// Here an `include!` is left for later, because it depends on where the macro is called.
    MacroRules,
    Other,
}

pub fn load_crate(unit: &Unit) -> Result<Vec<Token>> {
    let root = &unit.target.source;
    load_file(unit, root, parent(root), 0)
}

/// Expands each `include!` in a macro's rules, for a call of that macro from `file`.
pub fn expand_includes(rules: &mut Vec<Token>, unit: &Unit, file: &Path) -> Result {
    ModuleLoader::new(unit, file, parent(file), 0).expand(rules, Context::Other)
}

fn load_file(unit: &Unit, file: &Path, folder: PathBuf, depth: usize) -> Result<Vec<Token>> {
    if depth > MAX_DEPTH {
        return Err(error!("files are nested more than {MAX_DEPTH} deep")).at(file);
    }
    let source = unit
        .migration
        .apply(file, fs::read_to_string(file).at(file)?);
    let mut tokens = tokens::parse(&source, Some(&unit.workspace.name_of(file))).at(file)?;
    cfg::resolve(&mut tokens, &unit.options);
    attributes::adapt(&mut tokens, unit.is_library());
    constants::expand(&mut tokens, unit, &parent(file));
    ModuleLoader::new(unit, file, folder, depth).expand(&mut tokens, Context::Module)?;
    Ok(tokens)
}

impl<'a> ModuleLoader<'a> {
    fn new(unit: &'a Unit, file: &'a Path, folder: PathBuf, depth: usize) -> ModuleLoader<'a> {
        ModuleLoader {
            unit,
            file,
            folder,
            path_base: parent(file),
            depth,
        }
    }

    fn expand(&self, tokens: &mut Vec<Token>, context: Context) -> Result {
        let results = edit::in_parts(tokens, |part| self.expand_part(part, context));
        results.into_iter().collect()
    }

    fn expand_part(&self, tokens: &mut Vec<Token>, context: Context) -> Result {
        let mut index = 0;
        while index + 1 < tokens.len() {
            let (before, is_group) = (&tokens[..index], tokens[index].kind == TokenKind::Group);
            let in_rules = context == Context::MacroRules;
            index = if syntax::module_name(before).is_some() {
                self.expand_module(tokens, index, context)? + 1
            } else if is_group && !in_rules && syntax::is_call_of("include", before) {
                self.include(tokens, index, context == Context::Module)?
            } else {
                let inner = if in_rules || syntax::macro_name(before).is_some() {
                    Context::MacroRules
                } else {
                    Context::Other
                };
                self.expand(&mut tokens[index].inner, inner)?;
                index + 1
            };
        }
        Ok(())
    }

    /// Expands the module whose `;` or braces are at `body`. Returns the new index of its braces.
    fn expand_module(
        &self,
        tokens: &mut Vec<Token>,
        mut body: usize,
        context: Context,
    ) -> Result<usize> {
        // The first `#[path]` counts. All are removed, because they may name a private folder.
        let mut path = None;
        while let Some(hash) = syntax::find_attribute(tokens, body - 2, "path") {
            let value = tokens[hash + 1].inner.get(2).and_then(Token::string_value);
            path.get_or_insert(self.path_base.join(value.unwrap_or_default()));
            edit::remove(tokens, hash..hash + 2);
            body -= 2;
        }
        let name = tokens[body - 1].identifier();
        let folder = self.folder.join(name);
        if !tokens[body].is(";") {
            let folder = path.unwrap_or(folder);
            let loader = ModuleLoader {
                path_base: folder.clone(),
                folder,
                ..*self
            };
            return loader
                .expand(&mut tokens[body].inner, Context::Module)
                .map(|()| body);
        }

        let mut candidates = match path {
            Some(path) => vec![(path.clone(), parent(&path))],
            None => vec![
                (folder.with_extension("rs"), folder.clone()),
                (folder.join("mod.rs"), folder),
            ],
        };
        candidates.retain(|(file, _)| file.is_file());
        let [(file, folder)] = &candidates[..] else {
            // libc does this. It cannot compile without the module, and takes a minute to search.
            if context == Context::MacroRules && self.unit.package.is_downloaded {
                bail!("one of its macros declares the module `{name}`. {WAY_OUT}");
            }
            let error = compile_error("this module: it needs exactly one file");
            edit::replace(tokens, body..body + 1, &format!(" {{ {error}; }}"));
            return Ok(body);
        };
        let mut inner = load_file(self.unit, file, folder.clone(), self.depth + 1)?;
        self.make_block(&mut inner, &tokens[..body]);
        tokens[body] = Token::group(" ", "{", inner);
        Ok(body)
    }

    /// Expands the `include!` whose brackets are at `input`. Returns the index to go on from.
    fn include(&self, tokens: &mut Vec<Token>, input: usize, is_module: bool) -> Result<usize> {
        let start = constants::start_of_call(tokens, input);
        let file = constants::path(&tokens[input].inner, self.unit, &parent(self.file));
        let Some(file) = file.filter(|file| file.is_file()) else {
            let error = compile_error("`include!`: it needs the literal path of a file");
            edit::replace(tokens, start..input + 1, &error);
            return Ok(start);
        };
        let mut included = load_file(self.unit, &file, parent(&file), self.depth + 1)?;
        self.make_block(&mut included, &tokens[..=start]);
        let (space, length) = (&tokens[start].space, included.len() - 1);
        let starts_item = tokens[..start]
            .last()
            .is_none_or(|last| [";", "{", "["].contains(&&*last.text));

        if !(is_module && starts_item) {
            included[length].text = ")".to_owned();
            let expression = Token::group(space, "(", included);
            tokens.splice(start..=input, [expression]);
            return Ok(start + 1);
        }
        if !syntax::conditions_of(tokens, start).is_empty() {
            let error = compile_error("`include!` under a condition on the target: use a module");
            edit::replace(tokens, start..input + 1, &error);
            return Ok(start);
        }
        // The closing brace and the `;` go, but the comments before them stay.
        let next = input + 1 + usize::from(tokens[input + 1].is(";"));
        included[0].space.insert_str(0, space);
        let gaps = included
            .drain(length..)
            .chain(tokens.drain(input + 1..next));
        let gap: String = gaps.map(|token| token.space).collect();
        tokens[input + 1].space.insert_str(0, &gap);
        tokens.splice(start..=input, included);
        Ok(start + length)
    }

    /// Turns a file's tokens into the inside of braces that open after `before`. A library's files are
    /// not indented further, which would add a third to their size.
    fn make_block(&self, file: &mut [Token], before: &[Token]) {
        let outer = layout::indentation(before);
        let step = if self.unit.is_library() { "" } else { "    " };
        layout::make_block(file, &outer, step);
    }
}

pub fn parent(file: &Path) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).to_owned()
}
