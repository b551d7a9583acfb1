//! Reads a crate's files into one list of tokens, finding each as rustc does: by `mod name;`, and by
//! `include!` and its kin.

use std::fs;
use std::path::{Path, PathBuf};

use super::syntax::{self, refusal};
use super::tokens::{self, Token, TokenKind};
use super::units::Unit;
use super::{attributes, cfg, constants, layout};
use crate::base::{bail, At, Result};

/// Deeper than this, files must be naming each other in a circle.
const MAX_DEPTH: usize = 64;

/// Where the module being read looks for its children.
struct ModuleLoader<'a> {
    unit: &'a Unit<'a>,
    file: &'a Path,
    /// Holds `name.rs` or `name/mod.rs`.
    folder: PathBuf,
    /// What a `#[path]` is relative to.
    path_base: PathBuf,
    depth: usize,
}

pub fn load_crate(unit: &Unit) -> Result<Vec<Token>> {
    let root = &unit.target.source;
    load_file(unit, root, parent(root), 0)
}

fn load_file(unit: &Unit, file: &Path, folder: PathBuf, depth: usize) -> Result<Vec<Token>> {
    if depth > MAX_DEPTH {
        bail!(
            "{}: files are nested more than {MAX_DEPTH} deep",
            file.display()
        );
    }
    let source = fs::read_to_string(file).at(file)?;
    let mut tokens = tokens::parse(&source, Some(&unit.workspace.name_of(file))).at(file)?;
    cfg::resolve(&mut tokens, &unit.features)?;
    attributes::adapt(&mut tokens, unit.is_library());
    constants::expand(&mut tokens, unit, &parent(file));
    ModuleLoader {
        unit,
        file,
        folder,
        path_base: parent(file),
        depth,
    }
    .expand(&mut tokens, true)?;
    Ok(tokens)
}

impl ModuleLoader<'_> {
    fn expand(&self, tokens: &mut Vec<Token>, is_module: bool) -> Result {
        // Counted from the end, which an edit here does not move.
        let mut left = tokens.len();
        while left > 1 {
            let index = tokens.len() - left;
            if syntax::module_name(&tokens[..index]).is_some() {
                self.expand_module(tokens, index)?;
            } else if tokens[index].kind == TokenKind::Group
                && syntax::is_call_of("include", &tokens[..index])
            {
                self.include(tokens, index, is_module)?;
            } else {
                self.expand(&mut tokens[index].inner, false)?;
            }
            left -= 1;
        }
        Ok(())
    }

    /// At `body` is the module's `;` or its braces.
    fn expand_module(&self, tokens: &mut Vec<Token>, mut body: usize) -> Result {
        // The first `#[path]` counts. All go, because they may name a private folder.
        let mut path = None;
        while let Some(hash) = syntax::find_attribute(tokens, body - 2, "path") {
            let value = tokens[hash + 1].inner.get(2).and_then(Token::string_value);
            path.get_or_insert(self.path_base.join(value.unwrap_or_default()));
            syntax::remove(tokens, hash..hash + 2);
            body -= 2;
        }
        let folder = self
            .folder
            .join(tokens[body - 1].text.trim_start_matches("r#"));
        if !tokens[body].is(";") {
            let folder = path.unwrap_or(folder);
            return ModuleLoader {
                path_base: folder.clone(),
                folder,
                ..*self
            }
            .expand(&mut tokens[body].inner, true);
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
            tokens[body].text = format!(
                " {{ {}; }}",
                refusal("this module: it needs exactly one file")
            );
            return Ok(());
        };
        let mut inner = load_file(self.unit, file, folder.clone(), self.depth + 1)?;
        layout::make_block(&mut inner, &layout::margin(&tokens[..body]));
        tokens[body] = Token {
            kind: TokenKind::Group,
            inner,
            ..Token::made_up(" ", "{")
        };
        Ok(())
    }

    /// At `input` are the brackets of an `include!`.
    fn include(&self, tokens: &mut Vec<Token>, input: usize, is_module: bool) -> Result {
        let start = constants::start_of_call(tokens, input);
        let file = constants::path(&tokens[input].inner, self.unit, &parent(self.file));
        let Some(file) = file.filter(|file| file.is_file()) else {
            syntax::replace(
                tokens,
                start..input + 1,
                refusal("`include!`: it needs the literal path of a file"),
            );
            return Ok(());
        };
        let mut included = load_file(self.unit, &file, parent(&file), self.depth + 1)?;
        layout::make_block(&mut included, &layout::margin(&tokens[..=start]));
        let (space, end) = (&tokens[start].space, included.len() - 1);
        let starts_item = tokens[..start]
            .last()
            .is_none_or(|last| [";", "{", "[", ""].contains(&last.text.as_str()));

        if !(is_module && starts_item) {
            included[end].text = ")".to_owned();
            let group = Token {
                kind: TokenKind::Group,
                inner: included,
                ..Token::made_up(space, "(")
            };
            tokens.splice(start..=input, [group]);
        } else if !syntax::conditions_of(tokens, start).is_empty() {
            syntax::replace(
                tokens,
                start..input + 1,
                refusal("`include!` under a condition on the target: use a module"),
            );
        } else {
            // The closing brace and the `;` go, but the comments before them stay.
            included[end] = Token::made_up(&included[end].space, "");
            included[0].space.insert_str(0, space);
            if tokens[input + 1].is(";") {
                tokens[input + 1].text.clear();
            }
            tokens.splice(start..=input, included);
        }
        Ok(())
    }
}

fn parent(file: &Path) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).to_owned()
}
